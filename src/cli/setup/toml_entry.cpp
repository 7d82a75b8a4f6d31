// TOML libraries write a file anew, without its comments. This finds where statements begin and
// end, and reads no value.

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/json.h"
#include "base/text/splice.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/parse/characters.h"
#include "src/cli/setup/entries.h"

namespace vc::cli {
namespace {

// A table's header, or a key with its value.
struct TomlStatement {
  Range lines;
  std::vector<std::string_view> path;  // from the top of the file
};

class TomlScanner {
 public:
  explicit TomlScanner(std::string_view text)
      : text_(text), at_(text.size() - without_bom(text).size()) {}

  Result<std::vector<TomlStatement>> statements() {
    std::vector<TomlStatement> found;
    std::vector<std::string_view> table;
    while (at_ < text_.size()) {
      const std::size_t begin = at_;
      skip_all(" \t\r");
      std::vector<std::string_view> path;
      bool is_sound = true;
      if (next_is("[")) {
        skip_all("[");
        is_sound = read_key(path) && next_is("]");
        skip_all("]");
        table = path;
      } else if (at_ < text_.size() && !next_is("#") && !next_is("\n")) {
        path = table;
        is_sound = read_key(path) && next_is("=");
      }
      if (!is_sound || !skip_to_next_statement()) {
        const auto line = std::ranges::count(text_.substr(0, begin), '\n') + 1;
        return Error(Errc::invalid_arguments, fmt::format("Line {} is not TOML.", line), "");
      }
      if (!path.empty()) found.push_back({{begin, at_}, std::move(path)});
    }
    return found;
  }

 private:
  bool next_is(std::string_view sign) const { return text_.substr(at_).starts_with(sign); }
  bool at_string() const { return next_is("\"") || next_is("'"); }

  void skip_all(std::string_view signs) {
    at_ = std::min(text_.find_first_not_of(signs, at_), text_.size());
  }

  bool skip_string() {
    const char sign = text_[at_];
    const std::string fence(next_is(std::string(3, sign)) ? 3 : 1, sign);
    for (at_ += fence.size(); at_ < text_.size(); ++at_) {
      if (next_is(fence)) {
        ++at_;
        if (fence.size() > 1) skip_all(fence);  // its text may end in quotes
        return true;
      }
      if (fence.size() == 1 && next_is("\n")) return false;
      if (sign == '"' && next_is("\\")) ++at_;
    }
    return false;
  }

  bool read_key(std::vector<std::string_view>& path) {
    for (;; ++at_) {
      skip_all(" \t");
      const std::size_t begin = at_;
      if (at_string()) {
        if (!skip_string()) return false;
        path.push_back(Range{begin + 1, at_ - 1}.of(text_));
      } else {
        while (at_ < text_.size() && (is_ascii_alnum(text_[at_]) || next_is("_") || next_is("-")))
          ++at_;
        if (at_ == begin) return false;
        path.push_back(Range{begin, at_}.of(text_));
      }
      skip_all(" \t");
      if (!next_is(".")) return true;
    }
  }

  bool skip_to_next_statement() {
    std::ptrdiff_t open = 0;
    while (at_ < text_.size()) {
      if (at_string()) {
        if (!skip_string()) return false;
      } else if (next_is("#")) {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else {
        const char sign = text_[at_++];
        if (sign == '[' || sign == '{') ++open;
        if (sign == ']' || sign == '}') --open;
        if (sign == '\n' && open == 0) break;
      }
    }
    return open == 0;
  }

  std::string_view text_;
  std::size_t at_;
};

// JSON's strings and arrays of them are also TOML.
std::string toml_members(const Json& object, const std::string& prefix) {
  std::string lines;
  for (const auto& item : object.items()) {
    lines += item.value().is_object()
                 ? toml_members(item.value(), prefix + item.key() + ".")
                 : fmt::format("{}{} = {}\n", prefix, item.key(), dump_json(item.value()));
  }
  return lines;
}

}  // namespace

Result<EditedConfiguration> with_toml_entry(std::string_view text, std::string_view group,
                                            std::string_view name, const Json& entry) {
  VC_TRY(const auto statements, TomlScanner(text).statements());
  std::vector<Splice> splices;
  std::optional<std::size_t> first_header;
  for (const auto& [lines, path] : statements) {
    if (path[0] != group) continue;
    const bool is_header = trim_start(lines.of(text)).starts_with('[');
    if (path.size() == 1 && !is_header) {
      return Error(Errc::invalid_arguments,
                   fmt::format("{} is an inline table, which takes no more servers.", group), "");
    }
    if (path.size() == 1 || path[1] != name) continue;
    if (is_header && !first_header) first_header = splices.size();
    splices.push_back({lines, ""});
  }

  const bool had_entry = !splices.empty();
  const std::string_view line_break = notes::chars::line_break_of(text);
  const std::string table = with_line_breaks(
      fmt::format("[{}.{}]\n{}", group, name, toml_members(entry, "")), line_break);
  if (first_header) splices[*first_header].text = table;
  std::string edited = spliced(text, std::move(splices));
  if (!first_header) {
    if (!without_bom(edited).empty())
      edited += with_line_breaks(edited.ends_with('\n') ? "\n" : "\n\n", line_break);
    edited += table;
  }
  const bool replaces_entry = had_entry && edited != text;
  return EditedConfiguration{std::move(edited), replaces_entry};
}

}  // namespace vc::cli
