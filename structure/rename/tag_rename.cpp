#include "structure/rename/tag_rename.h"

#include <algorithm>
#include <unordered_set>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/parse/note.h"
#include "notes/yaml/edit.h"
#include "notes/yaml/properties.h"

namespace vc::structure {
namespace {

// What follows `ancestor` in `tag`: "" for the tag itself, "/b" for a child. Segments are counted
// because folding case can change their length.
std::optional<std::string_view> below_tag(std::string_view tag, std::string_view ancestor) {
  std::size_t end = tag.find('/');
  for (auto depth = std::ranges::count(ancestor, '/'); depth > 0; --depth) {
    if (end == std::string_view::npos) return std::nullopt;
    end = tag.find('/', end + 1);
  }
  end = std::min(end, tag.size());
  if (fold_case(tag.substr(0, end)) != fold_case(ancestor)) return std::nullopt;
  return tag.substr(end);
}

std::string_view tag_in_item(const notes::YamlNode& item) {
  const std::string_view name = notes::tag_name_in(item.text);
  return item.is_scalar() && notes::is_valid_tag(name) ? name : std::string_view();
}

notes::ListEdit renamed_tag_items(const TagRename& rename, std::span<const notes::YamlNode> items) {
  std::unordered_set<std::string> present;
  std::vector<std::pair<std::size_t, std::string>> renamed;
  for (std::size_t at = 0; at < items.size(); ++at) {
    const std::string_view tag = tag_in_item(items[at]);
    if (auto name = rename.new_name(tag); name && *name != tag) {
      renamed.emplace_back(at, std::move(*name));
    } else {
      present.insert(fold_case(tag));
    }
  }
  notes::ListEdit edit;
  for (const auto& [at, name] : renamed) {
    if (present.insert(fold_case(name)).second) {
      edit.replace.push_back({at, trim(items[at].text).starts_with('#') ? "#" + name : name});
    } else {
      edit.remove.push_back(at);
    }
  }
  return edit;
}

}  // namespace

bool is_below_tag(std::string_view tag, std::string_view ancestor) {
  return below_tag(tag, ancestor).has_value();
}

std::optional<std::string> TagRename::new_name(std::string_view tag) const {
  const auto rest = below_tag(tag, from_);
  if (!rest) return std::nullopt;
  return to_ + std::string(*rest);
}

bool TagRename::would_merge_with(std::string_view tag) const {
  // "a/b" is below "a", but does not stand in the way of its own renaming to "a".
  return below_tag(tag, to_) && !(below_tag(from_, to_) && below_tag(tag, from_));
}

Result<TextEdit> TagRename::apply(std::string_view note_text) const {
  const notes::Note note = notes::Note::scan(note_text);
  std::vector<Splice> splices;
  std::size_t places = 0;

  const notes::Properties properties = notes::Properties::read_or_empty(note);
  if (const notes::YamlNode* tags = properties.find(properties.spelling_of("tags"))) {
    const notes::ListEdit edit =
        renamed_tag_items(*this, tags->kind == notes::YamlKind::list ? std::span(tags->children)
                                                                     : std::span(tags, 1));
    places = edit.replace.size() + edit.remove.size();
    if (places > 0) {
      VC_TRY(splices, notes::edit_property_list(note, properties.spelling_of("tags"), edit));
    }
  }
  for (const notes::Tag& tag : note.inline_tags()) {
    auto name = new_name(tag.name);
    if (!name || *name == tag.name) continue;
    splices.push_back({{tag.range.begin + 1, tag.range.end}, std::move(*name)});
    ++places;
  }
  return TextEdit{.text = spliced(note_text, std::move(splices)), .places = places};
}

}  // namespace vc::structure
