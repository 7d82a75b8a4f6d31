// Turns texts into vectors: a model in this process, or a server.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/progress.h"
#include "base/result.h"

namespace vc::notes {

using Embedding = std::vector<float>;

enum class TextRole : std::uint8_t { question, passage };

// Safe to use from any thread. A question never waits for passages.
class Embedder {
 public:
  struct Traits {
    std::string identity;  // differs wherever the vectors would
    std::size_t dimensions = 0;
    bool is_local = true;
  };

  Embedder() = default;
  Embedder(const Embedder&) = delete;
  Embedder& operator=(const Embedder&) = delete;
  virtual ~Embedder() = default;

  virtual const Traits& traits() const = 0;

  // One for each text, of any length but 0.
  virtual Result<std::vector<Embedding>> embed(std::span<const std::string> texts, TextRole role,
                                               const Progress& progress) const = 0;
};

// May be slow.
using EmbedderLoader =
    std::function<Result<std::shared_ptr<const Embedder>>(const Progress& progress)>;

}  // namespace vc::notes
