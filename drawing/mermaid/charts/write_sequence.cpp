// Writes a sequenceDiagram.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/charts/chart_text.h"
#include "drawing/mermaid/charts/sequence_syntax.h"
#include "drawing/mermaid/mermaid.h"
#include "drawing/model/palette.h"
#include "drawing/model/sequence.h"
#include "drawing/render/color.h"

namespace vc::drawing {
namespace {

using mermaid::spelt_chart_label;

std::string participant_spelling(std::string_view id) {
  std::string spelt;
  for (std::size_t at = 0; at < id.size();) {
    const auto [character, size] = decode_utf8(id, at);
    spelt += is_word_character(character) ? id.substr(at, size) : "_";
    at += size;
  }
  const std::string lower = ascii_lower(spelt);
  const bool is_reserved = mermaid::sequence_keyword_at(spelt) || lower == "title" ||
                           lower.starts_with("acctitle") || lower.starts_with("accdescr") ||
                           std::ranges::all_of(spelt, is_digit);
  return is_reserved ? "p_" + spelt : spelt;
}

// A # would begin a comment.
std::string rgb_function(std::string_view color) {
  const std::optional<Swatch> swatch = swatch_of(color, "");
  const auto fill = rendering::parse_color(swatch && !color.empty() ? swatch->fill : "");
  return fill ? fmt::format("rgb({}, {}, {})", fill->red, fill->green, fill->blue) : "transparent";
}

std::string message_arrow(const Step& step) {
  std::string_view word = step.word;
  const std::string_view before = word.starts_with(kCentralMark) ? kCentralMark : "";
  word.remove_prefix(before.size());
  const std::string_view after = word.ends_with(kCentralMark) ? kCentralMark : "";
  word.remove_suffix(after.size());
  const auto likeness = [&](const mermaid::MessageArrow& arrow) {
    return std::tuple(arrow.heads.arrow() == step.heads.arrow(), arrow.heads == step.heads,
                      arrow.heads == step.heads && arrow.spelling == word);
  };
  const std::string_view arrow =
      std::ranges::max_element(mermaid::kMessageArrows, {}, likeness)->spelling;
  const bool is_broken = step.line == LineStyle::dashed || step.line == LineStyle::dotted;
  return fmt::format("{}{}{}", before, replace_all(arrow, "-", is_broken ? "--" : "-"), after);
}

class SequenceWriter {
 public:
  explicit SequenceWriter(const Sequence& sequence) : sequence_(sequence) {
    std::set<std::string> taken;
    for (const Node& participant : sequence.participants) taken.insert(participant.id);
    std::size_t renamed = 1;
    for (const Node& participant : sequence.participants) {
      const std::string wanted = participant_spelling(participant.id);
      std::string name = wanted;
      while (wanted != participant.id && !taken.insert(name).second) {
        name = fmt::format("{}_{}", wanted, ++renamed);
      }
      entries_[participant.id] = {&participant, name};
    }
    // Mermaid cannot create a member of a box, nor a participant that it has met.
    std::set<std::string_view> met;
    for (const Step& step : sequence.steps) {
      met.insert(step.from);
      if (!met.insert(step.to).second || !step.creates_receiver) continue;
      Entry& entry = entries_.at(step.to);
      entry.is_created = entry.node->frame.empty();
    }
  }

  std::string write(std::string_view title) && {
    text_ = "sequenceDiagram\n";
    if (!title.empty()) line("title " + spelt_chart_label(title));
    write_participants();
    for (std::size_t i = 0; i < sequence_.steps.size(); ++i) {
      const bool has_next = i + 1 < sequence_.steps.size();
      if (sequence_.steps[i].kind != StepKind::message) {
        write_step(sequence_.steps[i]);
      } else if (write_message(sequence_.steps[i], has_next ? &sequence_.steps[i + 1] : nullptr)) {
        ++i;
      }
    }
    return std::move(text_);
  }

 private:
  struct Entry {
    const Node* node = nullptr;
    std::string name{};
    bool is_created = false;
  };

  const std::string& name(const std::string& id) const { return entries_.at(id).name; }

  void line(std::string_view statement) {
    text_ += fmt::format("{:{}}{}\n", "", 2 * (open_.size() + 1), trim_end(statement));
  }

  std::string declaration(const Node& node) const {
    std::string_view type = "participant";
    for (const auto& [word, shape] : mermaid::kParticipantTypes) {
      if (shape == node.shape) type = word;
    }
    const bool is_keyword = type == "participant" || type == "actor";
    std::string text = fmt::format("{} {}", type == "actor" ? type : "participant", name(node.id));
    if (!is_keyword) text += fmt::format(R"(@{{ "type": "{}" }})", type);
    const std::string label = node.text();
    return label == name(node.id) || label.empty() ? text
                                                   : text + " as " + spelt_chart_label(label);
  }

  void write_participants() {
    std::map<std::string_view, const Frame*> boxes;
    for (const Frame& box : sequence_.boxes) boxes[box.id] = &box;
    std::string_view current;
    for (const Node& participant : sequence_.participants) {
      if (entries_.at(participant.id).is_created) continue;
      if (participant.frame != current && !current.empty()) close();
      if (participant.frame != current && !participant.frame.empty()) {
        const Frame& box = *boxes.at(participant.frame);
        line(fmt::format("box {} {}", rgb_function(box.color),
                         spelt_chart_label(box.label.value_or(box.id))));
        open_.emplace_back("box");
      }
      current = participant.frame;
      line(declaration(participant));
    }
    if (!current.empty()) close();
    for (const Node& participant : sequence_.participants) {
      if (participant.link.starts_with("http") && !entries_.at(participant.id).is_created &&
          participant.link.find_first_of("; \"\n") == std::string::npos) {
        line(fmt::format("link {}: Link @ {}", name(participant.id), participant.link));
      }
    }
  }

  void close() {
    open_.pop_back();
    line("end");
  }

  // True if it has said what `next` says too.
  bool write_message(const Step& step, const Step* next) {
    if (step.restart) {
      line(fmt::format("autonumber {} {}", step.restart->first, step.restart->increment));
      is_numbering_ = true;
    }
    if (step.is_numbered != is_numbering_) line(step.is_numbered ? "autonumber" : "autonumber off");
    is_numbering_ = step.is_numbered;
    if (const Entry& receiver = entries_.at(step.to);
        step.creates_receiver && receiver.is_created) {
      line("create " + declaration(*receiver.node));
    } else if (step.destroys_receiver || step.destroys_sender) {
      line("destroy " + name(step.destroys_receiver ? step.to : step.from));
    }
    const std::string arrow = message_arrow(step);
    std::string_view sign;
    if (next != nullptr && !contains(arrow, kCentralMark) && !arrow.ends_with('-')) {
      if (next->kind == StepKind::activate && next->from == step.to) sign = "+";
      // "-x" is an arrow.
      if (next->kind == StepKind::deactivate && next->from == step.from &&
          ascii_lower(name(step.to).front()) != 'x') {
        sign = "-";
      }
    }
    line(fmt::format("{}{}{}{}: {}", name(step.from), arrow, sign, name(step.to),
                     spelt_chart_label(step.label)));
    return !sign.empty();
  }

  void write_step(const Step& step) {
    const std::string label = spelt_chart_label(step.label);
    if (step.kind == StepKind::note) {
      const std::string other = step.to == step.from ? "" : "," + name(step.to);
      line(fmt::format("Note {} {}{}: {}", step.word, name(step.from), other, label));
    } else if (step.kind == StepKind::open) {
      line(step.word + " " + (step.word == kBandWord ? rgb_function(step.color) : label));
      open_.emplace_back(step.word);
    } else if (step.kind == StepKind::branch) {
      const std::string_view block = open_.back();
      open_.pop_back();
      line(fmt::format("{} {}", mermaid::branch_word_of(block), label));
      open_.push_back(block);
    } else if (step.kind == StepKind::close) {
      close();
    } else {
      line((step.kind == StepKind::activate ? "activate " : "deactivate ") + name(step.from));
    }
  }

  const Sequence& sequence_;
  std::map<std::string, Entry> entries_;
  std::vector<std::string_view> open_;
  std::string text_;
  bool is_numbering_ = false;
};

}  // namespace

std::string to_mermaid(const Sequence& sequence, std::string_view title) {
  return SequenceWriter(sequence).write(title);
}

}  // namespace vc::drawing
