// Gathers a query's instructions from the settings, its file and its block.
#include "query/tasks/query.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "base/limits.h"
#include "base/text/nearest.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "query/frontmatter.h"
#include "query/syntax_error.h"
#include "query/tasks/references.h"

namespace vc::query::tasks {
namespace {

constexpr std::size_t kDeepestPreset = 16;

Value file_property(const notes::IndexedFile& file, std::string_view key) {
  for (notes::PropertyCursor at(file.facts); !at.done(); at.to_next_key()) {
    if (fold_case(at.text()) == fold_case(key)) return property_value(at, file, keep_text);
  }
  return {};
}

std::string as_javascript_text(const Value& value) {
  if (value.is(Kind::text)) return std::string(value.as_text());
  if (value.is(Kind::number)) return number_text(value.as_number());
  if (value.is(Kind::boolean)) return value.as_boolean() ? "true" : "false";
  std::vector<std::string> items;
  if (value.is(Kind::list)) {
    for (const Value& item : value.as_list()) items.push_back(as_javascript_text(item));
  }
  return join(items, ",");
}

// The instructions that the `TQ_` properties of a file stand for.
std::string file_defaults(const notes::IndexedFile& file) {
  constexpr std::string_view kShow = "TQ_show_";
  std::string lines;
  for (notes::PropertyCursor at(file.facts); !at.done(); at.to_next_key()) {
    if (!at.text().starts_with(kShow)) continue;
    const Value shown = property_value(at, file, keep_text);
    if (!shown.is(Kind::boolean)) continue;
    const std::string line = (shown.as_boolean() ? "show " : "hide ") +
                             replace_all(at.text().substr(kShow.size()), "_", " ");
    if (Query trial; add_instruction(trial, line, {})) lines += line + '\n';
  }
  return lines + as_javascript_text(file_property(file, "TQ_extra_instructions"));
}

// Names the place in `source` of an error that has one in `statement`.
Error placed(Error error, std::string_view source, const Statement& statement) {
  if (error.detail("offset") == nullptr) return error;
  Error found =
      syntax_error(source, std::min(statement.source_offset(offset_of(error)), source.size()),
                   error.message, std::move(error.hint));
  found.code = error.code;
  return found;
}

class QueryReader {
 public:
  explicit QueryReader(const QuerySurroundings& around) : around_(around) {}

  // `origin` says where the text is from, unless it is the block.
  Result<void> read(std::string_view source, std::string_view origin) {
    for (const Statement& statement : statements_of(source)) {
      Result<void> added = add(statement.text, 0);
      if (added) continue;
      Error error = placed(std::move(added).error(), source, statement);
      if (!origin.empty()) error.message = fmt::format("In {}: {}", origin, error.message);
      return error;
    }
    return {};
  }

  bool ignores_global_query() const { return ignores_global_query_; }
  Query take() { return std::move(query_); }

 private:
  Result<void> add(std::string_view statement, std::size_t depth) {
    if (contains(statement, "{{") && !contains(ascii_lower(statement), " by function")) {
      VC_TRY(const std::string filled, fill(statement, depth));
      if (filled != statement) return add_lines(filled, statement.find("{{"), depth, false);
    }
    return add_filled(statement, depth);
  }

  Result<void> add_filled(std::string_view statement, std::size_t depth) {
    Scanner words(statement);
    if (words.take("preset")) {
      VC_TRY(const std::string_view lines, preset(words.rest(), words.offset(), depth));
      return add_lines(lines, words.offset(), depth + 1, true);
    }
    ignores_global_query_ = ignores_global_query_ || words.take_all("ignore global query");
    return add_instruction(query_, statement, {around_.today});
  }

  // What goes wrong in these is reported at `offset`, since they stand nowhere in the source.
  Result<void> add_lines(std::string_view lines, std::size_t offset, std::size_t depth,
                         bool fills) {
    for (const Statement& line : statements_of(lines)) {
      Result<void> added = fills ? add(line.text, depth) : add_filled(line.text, depth);
      if (added) continue;
      Error error = std::move(added).error();
      if (error.detail("offset") == nullptr) return error;
      if (depth <= 1)
        error.message = fmt::format("This gives {}. {}", quote(line.text), error.message);
      return std::move(error).with("offset", static_cast<std::int64_t>(offset));
    }
    return {};
  }

  Result<void> spend(std::size_t bytes) {
    filled_bytes_ += bytes + 1;
    if (filled_bytes_ <= limits::kQueryBytes) return {};
    return limit_error("The query, with its presets and placeholders filled in,", "256 KiB",
                       "Use fewer of them.");
  }

  Result<std::string_view> preset(std::string_view name, std::size_t offset, std::size_t depth) {
    const auto& presets = around_.settings.presets;
    const auto found = presets.find(name);
    if (found == presets.end()) {
      std::vector<std::string> names;
      names.reserve(presets.size());
      for (const auto& each : presets) names.push_back(each.first);
      return Scanner(name, offset).expected("a preset from the Tasks plugin's settings", names);
    }
    if (depth > kDeepestPreset) {
      return mistake(offset, fmt::format("The preset {} includes itself.", quote(name)),
                     "Change it in the Tasks plugin's settings.");
    }
    VC_CHECK(spend(found->second.size()));
    return std::string_view(found->second);
  }

  Result<std::string> fill(std::string_view text, std::size_t depth) {
    std::string filled;
    std::size_t copied = 0;
    for (const Range placeholder : placeholders_in(text)) {
      filled += text.substr(copied, placeholder.begin - copied);
      copied = placeholder.end;
      const std::string_view name =
          trim(text.substr(placeholder.begin + 2, placeholder.size() - 4));
      Result<std::string> value = placeholder_value(name, depth);
      if (!value)
        return std::move(value).error().with("offset",
                                             static_cast<std::int64_t>(placeholder.begin));
      VC_CHECK(spend(value->size()));
      filled += *value;
    }
    return filled.append(text.substr(copied));
  }

  Result<std::string> placeholder_value(std::string_view name, std::size_t depth) {
    constexpr std::string_view kPreset = "preset.";
    if (name.starts_with('!')) return "";
    if (name.starts_with(kPreset)) {
      VC_TRY(const std::string_view lines, preset(name.substr(kPreset.size()), 0, depth));
      return fill(lines, depth + 1);
    }
    const std::string path = around_.file == nullptr ? "" : to_nfc(around_.file->path);
    const std::pair<std::string, std::string> known[] = {
        {"query.file.path", path},
        {"query.file.pathWithoutExtension", std::string(without_extension(path))},
        {"query.file.root", root_of(path)},
        {"query.file.folder", folder_of(path)},
        {"query.file.filename", std::string(file_name(path))},
        {"query.file.filenameWithoutExtension", std::string(base_name(path))}};
    const auto* found = std::ranges::find(known, name, &std::pair<std::string, std::string>::first);
    const std::optional<Range> key = property_in_placeholder(name);
    if (found == std::end(known) && !key) {
      if (name.find_first_of("()?+") != name.npos) {
        return needs_javascript(
            0, "a placeholder such as {{query.file.path}} or {{query.file.property('key')}}");
      }
      std::vector<std::string> names;
      for (const auto& each : known) names.push_back(each.first);
      return Scanner(name).expected("a placeholder", names);
    }
    if (around_.file == nullptr) {
      return mistake(0, "This placeholder is about the query's own file, and it has none.",
                     "Say which note the query stands in, with `this`.");
    }
    if (!key) return found->second;
    const Value value = file_property(*around_.file, key->of(name));
    if (name.starts_with("query.file.has")) return value.is_null() ? "false" : "true";
    if (!value.is_null()) return as_javascript_text(value);
    return mistake(0, fmt::format("The query's file has no value for {}.", quote(key->of(name))),
                   "Give it that property.");
  }

  const QuerySurroundings& around_;
  Query query_;
  bool ignores_global_query_ = false;
  std::size_t filled_bytes_ = 0;
};

}  // namespace

Result<Query> parse_query(std::string_view source, const QuerySurroundings& around) {
  const std::string defaults = around.file == nullptr ? "" : file_defaults(*around.file);
  const auto read_own = [&](QueryReader& reader) -> Result<void> {
    VC_CHECK(reader.read(defaults, "the file's TQ_extra_instructions"));
    return reader.read(source, "");
  };
  // Any line, even of a preset, may turn off the global query, which yet has to come first.
  QueryReader own(around);
  VC_CHECK(read_own(own));
  if (own.ignores_global_query() || around.settings.global_query.empty()) return own.take();
  QueryReader whole(around);
  VC_CHECK(whole.read(around.settings.global_query, "the Tasks plugin's global query"));
  VC_CHECK(read_own(whole));
  return whole.take();
}

}  // namespace vc::query::tasks
