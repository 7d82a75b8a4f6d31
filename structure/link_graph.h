// The links around one file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "notes/index/view.h"
#include "structure/link_places.h"

namespace vc::structure {

enum class LinkDirection : std::uint8_t { both, in, out };

struct LinkQuery {
  std::string path;
  LinkDirection direction = LinkDirection::both;
  std::size_t depth = 1;
  std::size_t limit = 200;
};

struct LinkOccurrence {
  std::string source;
  std::optional<std::string> target;  // empty if unresolved
  std::string subpath;
  bool embed = false;
  LinkPlace place;
};

struct LinkListing {
  std::string path;
  std::vector<LinkOccurrence> links{};  // nearest first; at each distance, outgoing ones first
  std::size_t total = 0;
  std::string notice{};  // if the file itself could not be read
};

// Lists each occurrence once. Only the files with a link among the first `limit` are read.
Result<LinkListing> list_links(const vault::VaultReader& reader, const notes::IndexView& view,
                               const LinkQuery& query);

}  // namespace vc::structure
