// A sequence diagram: participants side by side, and what passes between them from top to bottom.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "drawing/model/graph.h"

namespace vc::drawing {

// A block, such as a loop, is an `open`, any number of `branch`es and a `close`.
enum class StepKind : std::uint8_t { message, note, open, branch, close, activate, deactivate };

struct Numbering {
  double first = 1;
  double increment = 1;

  bool operator==(const Numbering&) const = default;
};

// A note spans `from` and `to`, an activation is that of `from`, and a block has neither.
struct Step : Edge {
  StepKind kind = StepKind::message;
  // Mermaid's word for it: "loop", "else", "left of", or an arrow that the heads do not tell.
  std::string word{};
  // The rest is for messages.
  bool creates_receiver = false;
  bool destroys_sender = false;
  bool destroys_receiver = false;
  bool is_numbered = false;
  std::optional<Numbering> restart{};

  bool operator==(const Step&) const = default;
};

inline constexpr std::string_view kNoteOver = "over";
inline constexpr std::string_view kNoteLeft = "left of";
inline constexpr std::string_view kNoteRight = "right of";
// A block that is only a coloured background.
inline constexpr std::string_view kBandWord = "rect";
// Before or after an arrow, for a dot on that lifeline.
inline constexpr std::string_view kCentralMark = "()";

struct Sequence {
  std::vector<Node> participants{};  // from left to right
  std::vector<Frame> boxes{};        // each round the participants that name it as their frame
  std::vector<Step> steps{};

  // The participants as nodes, and the messages as edges.
  Graph graph() const;
  // Gives an id to each step that is drawn and has none: "a->b", "a->b#2", "note", "loop#2".
  void name_steps(const std::function<bool(std::string_view)>& is_taken);
  // Drops what is left without a meaning once something has gone, such as the messages of a
  // participant or a branch outside any block, and brings the members of each box together.
  void mend();

  bool operator==(const Sequence&) const = default;
};

}  // namespace vc::drawing
