// Reads a sequenceDiagram.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/charts/chart_text.h"
#include "drawing/mermaid/charts/charts.h"
#include "drawing/mermaid/charts/sequence_syntax.h"
#include "drawing/render/color.h"

namespace vc::drawing::mermaid {
namespace {

constexpr std::size_t kDeepestSequenceBlock = 64;
constexpr const char* kMessageRemedy =
    "Write a message as \"Alice->>Bob: text\". A ; ends a statement: in a text, write #59;.";

struct ArrowMatch {
  const MessageArrow* arrow = nullptr;
  std::size_t size = 0;
  bool is_dashed = false;
};

ArrowMatch message_arrow_at(std::string_view text) {
  ArrowMatch longest;
  if (text.find_first_of("-</\\") != 0) return longest;
  for (const MessageArrow& arrow : kMessageArrows) {
    for (const bool dashed : {false, true}) {
      const std::string form = replace_all(arrow.spelling, "-", dashed ? "--" : "-");
      if (form.size() > longest.size &&
          equals_ignoring_ascii_case(text.substr(0, form.size()), form)) {
        longest = {&arrow, form.size(), dashed};
      }
    }
  }
  return longest;
}

// Mermaid drops all after a #. That is meant of a comment, but not of "C#" or "issue #42".
std::string_view take_statement_text(Cursor& cursor) {
  Cursor ahead = cursor;
  const std::string_view before = take_chart_text(ahead, ";#");
  if (!ahead.sees("#")) {
    cursor = ahead;
    return before;
  }
  const std::string_view line = take_chart_text(cursor);
  const std::size_t comment = line.starts_with("# ") ? 0 : line.find(" # ");
  return line.substr(0, comment);
}

std::string take_statement_label(Cursor& cursor) {
  cursor.skip_spaces();
  for (const std::string_view setting : {":wrap:", ":nowrap:", "wrap:", "nowrap:"}) {
    if (cursor.skip(setting)) break;
  }
  return chart_label(take_statement_text(cursor));
}

// Of `key` in settings such as `"type": "queue", alias: Jobs`.
std::string participant_setting(std::string_view settings, std::string_view key) {
  for (Cursor cursor(settings); !cursor.at_end(); cursor.skip(",")) {
    const auto take_value = [&](std::string_view stops) {
      cursor.skip_blank();
      if (!cursor.sees("\"") && !cursor.sees("'")) return cursor.take_line(stops);
      const std::string_view mark = cursor.rest().substr(0, 1);
      const Result<std::string_view> quoted = cursor.take_enclosed(mark, mark);
      cursor.skip_blank();
      return quoted ? *quoted : cursor.take_line(stops);
    };
    const std::string_view name = take_value(":,");
    const std::string_view value = cursor.skip(":") ? take_value(",") : "";
    if (name == key) return std::string(value);
  }
  return {};
}

// Takes the colour that `text` begins with, as it looks on white; nothing if there is none.
std::string take_leading_color(std::string_view& text) {
  const bool is_function = text.starts_with("rgb") || text.starts_with("hsl");
  const std::size_t end = is_function ? text.find(')') + 1 : std::min(text.find(' '), text.size());
  const std::optional<rendering::Color> color = rendering::parse_color(text.substr(0, end));
  if (!color && text.substr(0, end) != "transparent") return {};
  text = trim(text.substr(end));
  return color && color->visible() ? opaque_hex(*color) : "";
}

std::optional<double> take_message_number(Cursor& cursor) {
  constexpr std::size_t kMostDigits = 9;
  Cursor ahead = cursor;
  const std::string_view whole = ahead.take_while(is_digit);
  const std::string fraction(ahead.skip(".") ? ahead.take_while(is_digit) : "");
  if ((whole.empty() && fraction.empty()) || whole.size() > kMostDigits || fraction.size() > 2) {
    return std::nullopt;
  }
  cursor = ahead;
  cursor.skip_spaces();
  const std::int64_t hundredths = *parse_integer((fraction + "00").substr(0, 2));
  return static_cast<double>((parse_integer(whole).value_or(0) * 100) + hundredths) / 100;
}

class SequenceReader {
 public:
  SequenceReader(Cursor cursor, DiagramBuilder& builder) : cursor_(cursor), builder_(builder) {}

  Result<Sequence> read() && {
    for (;;) {
      VC_CHECK(skip_to_chart_statement(cursor_));
      if (cursor_.at_end()) break;
      if (cursor_.skip(";")) continue;
      VC_CHECK(read_statement());
      VC_CHECK(check_chart_size(sequence_.steps.size() + sequence_.participants.size() +
                                sequence_.boxes.size()));
    }
    if (!open_.empty()) {
      return open_.back().at.error(fmt::format("This {} is never closed.", open_.back().word),
                                   "End it with a line that says end.");
    }
    name_boxes();
    sequence_.mend();
    return std::move(sequence_);
  }

 private:
  struct OpenBlock {
    std::string_view word;
    Cursor at;
  };
  struct Known {
    std::size_t index = 0;
    std::size_t activations = 0;
    std::optional<std::size_t> box{};
  };

  bool is_in_box() const { return !open_.empty() && open_.back().word == "box"; }

  Result<void> read_statement() {
    const Cursor start = cursor_;
    if (cursor_.sees("#") && entity_size(cursor_.rest()) == 0) {
      take_chart_text(cursor_);
      return {};
    }
    const std::string_view word = sequence_keyword_at(cursor_.rest()).value_or("");
    if (is_in_box() && word != "participant" && word != "actor" && word != "end" &&
        word != "destroy") {
      return start.expected("a participant or end", "A box holds only participants and actors.");
    }
    if (word.empty()) {
      if (!cursor_.skip_keyword("title") && !cursor_.skip_keyword("title:")) return read_message();
      builder_.title() = chart_label(take_statement_text(cursor_));
      return {};
    }
    cursor_.take(word.size());
    cursor_.skip_spaces();
    if (word == "participant" || word == "actor") return read_participant(word, false);
    if (word == "create") return read_creation();
    if (word == "destroy") return read_destruction();
    if (word == "activate" || word == "deactivate") {
      VC_TRY(const std::string id, take_declared_name());
      return add_activation(start, id, word == "activate");
    }
    if (word == "note") return read_note();
    if (word == "autonumber") return read_numbering();
    if (word == "end") return close_block(start);
    if (word == "else" || word == "and" || word == "option") return read_branch(start, word);
    if (word.starts_with("link") || word == "properties" || word == "details") {
      return read_menu(start, word);
    }
    if (contains(" box loop rect opt alt par par_over critical break ",
                 fmt::format(" {} ", word))) {
      return open_block(start, word);
    }
    return keyword_as_name(start, word);
  }

  static Error keyword_as_name(const Cursor& at, std::string_view word) {
    return at.error(fmt::format("{} is a keyword, and cannot stand here.", quote(word)),
                    "For a participant of that name, write \"participant P as Name\" and use P.");
  }

  Known& mention(const std::string& id) {
    const auto [entry, is_new] = known_.try_emplace(id, Known{sequence_.participants.size()});
    if (is_new) sequence_.participants.push_back({.id = id, .label = chart_label(id)});
    return entry->second;
  }

  // In a message or a note.
  Result<std::string> take_name() {
    cursor_.skip_spaces();
    const std::string_view rest = cursor_.rest();
    if (const auto word = sequence_keyword_at(rest)) return keyword_as_name(cursor_, *word);
    std::size_t size = 0;
    while (size < rest.size()) {
      const std::string_view here = rest.substr(size);
      if (contains(size == 0 ? "+<>:\n,;-/\\()" : "+<>:\n,;", here.substr(0, 1)) ||
          here.starts_with("--") || here.starts_with(kCentralMark) ||
          message_arrow_at(here).size > 0) {
        break;
      }
      size += std::max<std::size_t>(entity_size(here), 1);
    }
    if (size == 0) return cursor_.expected("a participant", kMessageRemedy);
    std::string id(trim(cursor_.take(size)));
    mention(id);
    return id;
  }

  // After `participant`, `activate` or `destroy`, where a name runs to the end of the statement.
  Result<std::string> take_declared_name() {
    const Cursor start = cursor_;
    const std::string_view name = take_chart_text(cursor_, ";#<>:,@");
    if (name.empty()) return start.expected("a participant", "Give its name.");
    if (cursor_.sees("#")) take_chart_text(cursor_);
    if (!cursor_.at_line_end() && !cursor_.sees(";")) {
      return cursor_.error("A participant's id cannot hold any of < > : , @.",
                           "Write \"participant P as Any: name\", and use P in messages.");
    }
    return std::string(trim(name.substr(0, name.find("%%"))));
  }

  Result<void> read_participant(std::string_view word, bool is_created) {
    const Cursor start = cursor_;
    Cursor ahead = cursor_;
    std::string id(take_chart_text(ahead, " \t<>:,;@"));
    std::string_view settings;
    const bool has_settings = ahead.sees("@{");
    if (has_settings) {
      ahead.take(1);
      VC_TRY(settings, ahead.take_enclosed("{", "}"));
    }
    ahead.skip_spaces();
    std::string label = participant_setting(settings, "alias");
    const bool has_alias = ahead.skip_keyword("as");
    if (has_alias) label = take_statement_label(ahead);
    if (!id.empty() && (has_alias || has_settings)) {
      cursor_ = ahead;
    } else {
      VC_TRY(id, take_declared_name());
    }
    if (is_created && known_.contains(id)) {
      return start.error(fmt::format("{} exists already, and cannot be created.", quote(id)),
                         "Give the new participant another id: \"create participant P2 as Name\".");
    }
    if (is_created) created_ = id;
    Known& known = mention(id);
    Node& node = sequence_.participants[known.index];
    if (!label.empty()) node.label = std::move(label);
    const std::string type = participant_setting(settings, "type");
    node.shape = value_in(kParticipantTypes, type.empty() ? word : type);
    if (!is_in_box()) return {};
    if (known.box.value_or(sequence_.boxes.size() - 1) != sequence_.boxes.size() - 1) {
      return start.error(fmt::format("{} is in another box already.", quote(id)),
                         "Name it in one box only.");
    }
    known.box = sequence_.boxes.size() - 1;
    return {};
  }

  Result<void> read_creation() {
    for (const std::string_view word : {"participant", "actor"}) {
      if (cursor_.skip_keyword(word)) return read_participant(word, true);
    }
    return cursor_.expected("participant or actor", "Write \"create participant Name\".");
  }

  Result<void> read_destruction() {
    VC_TRY(destroyed_, take_declared_name());
    return {};
  }

  Result<void> add_activation(const Cursor& at, const std::string& id, bool begins) {
    std::size_t& activations = mention(id).activations;
    if (!begins && activations == 0) {
      return at.error(fmt::format("{} is not active, and cannot be deactivated.", quote(id)),
                      "Activate it first. Branches count one after another, so deactivate it "
                      "once, after their end.");
    }
    activations = begins ? activations + 1 : activations - 1;
    sequence_.steps.push_back({{.from = id}, begins ? StepKind::activate : StepKind::deactivate});
    return {};
  }

  Result<std::string> take_text_after_colon() {
    if (!cursor_.skip(":")) return cursor_.expected("a colon and a text", kMessageRemedy);
    return take_statement_label(cursor_);
  }

  Result<void> read_message() {
    const Cursor start = cursor_;
    Step step;
    VC_TRY(step.from, take_name());
    if (cursor_.skip(kCentralMark)) step.word = kCentralMark;
    cursor_.skip_spaces();
    const ArrowMatch match = message_arrow_at(cursor_.rest());
    if (match.arrow == nullptr) return cursor_.expected("an arrow such as ->>", kMessageRemedy);
    cursor_.take(match.size);
    cursor_.skip_spaces();
    step.heads = match.arrow->heads;
    step.line = match.is_dashed ? LineStyle::dashed : LineStyle::solid;
    step.word += match.arrow->spelling;
    if (cursor_.skip(kCentralMark)) step.word += kCentralMark;
    const bool activates = cursor_.skip("+");
    const bool deactivates = !activates && cursor_.skip("-");
    VC_TRY(step.to, take_name());
    VC_TRY(step.label, take_text_after_colon());
    VC_CHECK(apply_announcements(start, step));
    sequence_.steps.push_back(step);
    if (!activates && !deactivates) return {};
    return add_activation(start, activates ? step.to : step.from, activates);
  }

  // What `create`, `destroy` and `autonumber` have said of the next message.
  Result<void> apply_announcements(const Cursor& at, Step& step) {
    step.is_numbered = is_numbering_;
    step.restart = std::exchange(restart_, std::nullopt);
    if (const std::string id = std::exchange(created_, ""); !id.empty()) {
      step.creates_receiver = id == step.to;
      if (step.creates_receiver) return {};
      return at.error(fmt::format("This message does not go to {}, just created.", quote(id)),
                      "Put the create statement right before the message that creates it.");
    }
    const std::string id = std::exchange(destroyed_, "");
    step.destroys_receiver = id == step.to;
    step.destroys_sender = id == step.from && !step.destroys_receiver;
    if (id.empty() || step.destroys_receiver || step.destroys_sender) return {};
    return at.error(fmt::format("This message is not from or to {}, to be destroyed.", quote(id)),
                    "Put the destroy statement right before its last message.");
  }

  Result<void> read_note() {
    const std::string_view word = sequence_keyword_at(cursor_.rest()).value_or("");
    if (word != kNoteOver && word != kNoteLeft && word != kNoteRight) {
      return cursor_.expected("over, left of or right of", "Write \"Note over Alice,Bob: text\".");
    }
    cursor_.take(word.size());
    Step step{{}, StepKind::note, std::string(word)};
    VC_TRY(step.from, take_name());
    step.to = step.from;
    if (word == kNoteOver && cursor_.skip(",")) {
      VC_TRY(step.to, take_name());
    }
    if (!cursor_.skip(":")) {
      return cursor_.expected(
          "a colon and a text",
          "A note is beside one participant, or over the outer two of several.");
    }
    step.label = take_statement_label(cursor_);
    sequence_.steps.push_back(std::move(step));
    return {};
  }

  Result<void> read_numbering() {
    is_numbering_ = !cursor_.skip_keyword("off");
    if (const std::optional<double> first = take_message_number(cursor_)) {
      restart_ = Numbering{*first, take_message_number(cursor_).value_or(1)};
    }
    if (cursor_.at_line_end() || cursor_.sees(";") || cursor_.sees("#")) return {};
    return cursor_.expected("the end of the line", "Write \"autonumber\", or \"autonumber 10 5\".");
  }

  // A participant's menu of links. Its box can hold the first.
  Result<void> read_menu(const Cursor& start, std::string_view word) {
    VC_TRY(const std::string id, take_name());
    if (!cursor_.skip(":")) return cursor_.expected("a colon", "Write \"link Alice: Wiki @ URL\".");
    const std::string_view text = take_chart_text(cursor_);
    const std::size_t at = std::min(text.find("https://"), text.find("http://"));
    std::string& link = sequence_.participants[mention(id).index].link;
    if (word.starts_with("link") && link.empty() && at != std::string_view::npos) {
      link = text.substr(at, text.find_first_of("\" ", at) - at);
    }
    builder_.warn(start, "Of a participant's menu, only the first link is kept.");
    return {};
  }

  Result<void> open_block(const Cursor& start, std::string_view word) {
    if (open_.size() == kDeepestSequenceBlock) {
      return limit_error("The nesting", counted(kDeepestSequenceBlock, "level"), "Flatten it.");
    }
    open_.push_back({word, start});
    Step step{{}, StepKind::open, std::string(word)};
    if (word == "box" || word == kBandWord) {
      std::string_view text = take_statement_text(cursor_);
      step.color = take_leading_color(text);
      if (word == "box") {
        sequence_.boxes.push_back({.label = chart_label(text), .color = step.color});
        return {};
      }
    } else {
      step.label = take_statement_label(cursor_);
    }
    sequence_.steps.push_back(std::move(step));
    return {};
  }

  Result<void> read_branch(const Cursor& start, std::string_view word) {
    if (open_.empty() || branch_word_of(open_.back().word) != word) {
      return start.error(fmt::format("This {} is not within a block that has one.", word),
                         "else divides an alt, and a par, and option a critical.");
    }
    sequence_.steps.push_back(
        {{.label = take_statement_label(cursor_)}, StepKind::branch, std::string(word)});
    return {};
  }

  Result<void> close_block(const Cursor& start) {
    if (open_.empty()) return start.error("This end closes nothing.", "Remove it.");
    if (!is_in_box()) sequence_.steps.push_back({{}, StepKind::close});
    open_.pop_back();
    return {};
  }

  void name_boxes() {
    std::size_t number = 0;
    for (Frame& box : sequence_.boxes) {
      do {
        box.id = ++number == 1 ? "box" : fmt::format("box#{}", number);
      } while (known_.contains(box.id));
    }
    for (const auto& [id, known] : known_) {
      if (known.box) sequence_.participants[known.index].frame = sequence_.boxes[*known.box].id;
    }
  }

  Cursor cursor_;
  DiagramBuilder& builder_;
  Sequence sequence_;
  std::map<std::string, Known> known_;
  std::vector<OpenBlock> open_;
  std::string created_, destroyed_;
  bool is_numbering_ = false;
  std::optional<Numbering> restart_;
};

}  // namespace

Result<Sequence> read_sequence(Cursor cursor, DiagramBuilder& builder) {
  return SequenceReader(cursor, builder).read();
}

}  // namespace vc::drawing::mermaid
