#include "notes/edit/tags.h"

#include <algorithm>
#include <unordered_set>

#include "base/json.h"
#include "base/remedy.h"
#include "notes/edit/section.h"
#include "notes/edit/surroundings.h"
#include "notes/parse/characters.h"
#include "notes/yaml/edit.h"
#include "notes/yaml/properties.h"

namespace vc::notes {

using namespace chars;

namespace {

// Tags in the order given, each once.
class TagSet {
 public:
  bool insert(std::string_view name) {
    const bool is_new = keys_.insert(fold_case(name)).second;
    if (is_new) names_.emplace_back(name);
    return is_new;
  }
  bool contains(std::string_view name) const { return keys_.contains(fold_case(name)); }
  const std::vector<std::string>& names() const { return names_; }

 private:
  std::unordered_set<std::string> keys_;
  std::vector<std::string> names_;
};

// One call's work: each half adds its splices and notes the tags that it changed.
class TagEditor {
 public:
  TagEditor(const Note& note, TagSet wanted) : note_(note), wanted_(std::move(wanted)) {}

  Result<void> add_to_frontmatter() {
    VC_TRY(const Properties properties, Properties::read(note_));
    const std::string_view key = properties.spelling_of("tags");
    TagSet present;
    for (const std::string& name : properties.tags()) present.insert(name);
    ListEdit edit{.append = take_those_not_in(present)};
    if (edit.append.empty()) return {};
    const YamlNode* value = properties.find(key);
    if (value != nullptr && value->kind == YamlKind::map) {
      return Error(Errc::patch_rejected, "The `tags` property is a map, so no tag can join it.",
                   Remedy::set_property, "Set it to a list.");
    }
    if (value == nullptr || value->kind != YamlKind::string) {
      return keep(edit_property_list(note_, key, edit));
    }
    std::vector<std::string> items = split_tag_string(value->text);
    for (const std::string& item : items) present.insert(tag_name_in(item));
    for (const std::string& name : edit.append) {
      if (!present.contains(name)) items.push_back(name);
    }
    return keep(set_property(note_, key, items));
  }

  Result<void> remove_from_frontmatter() {
    VC_TRY(const Properties properties, Properties::read(note_));
    const std::string_view key = properties.spelling_of("tags");
    const YamlNode* value = properties.find(key);
    if (value != nullptr && value->kind == YamlKind::string) {
      std::vector<std::string> items = split_tag_string(value->text);
      if (std::erase_if(items, [&](const std::string& item) { return take(item); }) == 0) return {};
      return keep(items.empty() ? delete_property(note_, key) : set_property(note_, key, items));
    }
    ListEdit edit;
    const std::span<const YamlNode> items = properties.items(key);
    for (std::size_t index = 0; index < items.size(); ++index) {
      if (take(items[index].text)) edit.remove.push_back(index);
    }
    return keep(edit_property_list(note_, key, edit));
  }

  Result<void> add_to_body() {
    TagSet present;
    for (const Tag& tag : note_.inline_tags()) present.insert(tag.name);
    const std::vector<std::string> added = take_those_not_in(present);
    if (added.empty()) return {};
    // A line directly under HTML or a table is more of it.
    const auto tags_count = [&](const Note& edited, const Splice& splice) {
      return edited.inline_tags().size() == note_.inline_tags().size() + added.size() &&
             (edited.tables().empty() || edited.tables().back().range.end <= splice.range.begin);
    };
    const Splice line = append_to_note(note_, '#' + join(added, " #") + '\n');
    if (std::optional<Splice> splice = set_apart(note_, line, tags_count)) {
      splices_.push_back(*std::move(splice));
      return {};
    }
    return Error(Errc::patch_rejected,
                 "The note ends inside a code block or comment, where a tag would not count.",
                 "Close that block, or use location \"frontmatter\".");
  }

  Result<void> remove_from_body() {
    const std::span<const Tag> tags = note_.inline_tags();
    std::size_t taken = 0;  // splices never overlap
    for (std::size_t first = 0, end = 0; first < tags.size(); first = end) {
      // Tags with nothing between them, as in `#a#b`, share the spaces around them.
      std::vector<Range> cuts;
      end = first;
      do {
        if (take(tags[end].name)) cuts.push_back(tags[end].range);
        ++end;
      } while (end < tags.size() && tags[end].range.begin == tags[end - 1].range.end);
      if (cuts.size() == end - first) {
        cuts = {with_one_space({cuts.front().begin, cuts.back().end}, taken)};
      }
      for (const Range cut : cuts) {
        splices_.push_back({cut, ""});
        taken = cut.end;
      }
    }
    return {};
  }

  TagEdit finish() && {
    TagEdit edit{.splices = std::move(splices_)};
    for (const std::string& name : wanted_.names()) {
      (changed_.contains(name) ? edit.applied : edit.skipped).push_back(name);
    }
    return edit;
  }

 private:
  static std::vector<std::string> split_tag_string(std::string_view text) {
    const std::string spaced = replace_all(text, ",", " ");
    const std::vector<std::string_view> words = split_words(spaced);
    return {words.begin(), words.end()};
  }

  // Whether this is one of the wanted tags, which then counts as changed.
  bool take(std::string_view item) {
    const bool is_wanted = wanted_.contains(tag_name_in(item));
    if (is_wanted) changed_.insert(tag_name_in(item));
    return is_wanted;
  }

  std::vector<std::string> take_those_not_in(const TagSet& present) {
    std::vector<std::string> absent;
    for (const std::string& name : wanted_.names()) {
      if (!present.contains(name) && take(name)) absent.push_back(name);
    }
    return absent;
  }

  // The space before, unless that is indentation; else the one after, unless that is a hard break.
  Range with_one_space(Range cut, std::size_t taken) const {
    const std::string_view text = note_.text();
    const std::size_t gap = skip_back(text, note_.body().begin, cut.begin, is_space_or_tab);
    const bool indented = gap == note_.body().begin || is_line_break(text[gap - 1]);
    if (gap < cut.begin && cut.begin > taken && !indented) return {cut.begin - 1, cut.end};
    const std::size_t after = skip(text, cut.end, is_space_or_tab);
    const bool hard_break = after - cut.end == 2 && is_line_break(peek(text, after));
    return {cut.begin, after > cut.end && !hard_break ? cut.end + 1 : cut.end};
  }

  Result<void> keep(Result<std::vector<Splice>> splices) {
    if (!splices) return std::move(splices).error();
    splices_.insert(splices_.end(), splices->begin(), splices->end());
    return {};
  }

  const Note& note_;
  TagSet wanted_;
  TagSet changed_;
  std::vector<Splice> splices_;
};

using TagStep = Result<void> (TagEditor::*)();

Result<TagEdit> edit_tags(const Note& note, std::span<const std::string> tags, TagLocation location,
                          TagStep in_frontmatter, TagStep in_body) {
  TagSet wanted;
  for (const std::string& tag : tags) {
    VC_TRY(const std::string_view name, checked_tag_name(tag));
    wanted.insert(name);
  }
  TagEditor editor(note, std::move(wanted));
  if (location != TagLocation::body) VC_CHECK((editor.*in_frontmatter)());
  if (location != TagLocation::frontmatter) VC_CHECK((editor.*in_body)());
  return std::move(editor).finish();
}

}  // namespace

Result<std::string_view> checked_tag_name(std::string_view tag) {
  if (is_valid_tag(tag_name_in(tag))) return tag_name_in(tag);
  return Error(
      Errc::invalid_arguments, quote(tag) + " is not a valid tag.",
      "A tag has letters, digits, emoji, '_', '-' and '/', no spaces, and not only digits.");
}

NoteTags tags_of_note(const Note& note, const Properties& properties) {
  TagSet frontmatter;
  for (const std::string& name : properties.tags()) frontmatter.insert(name);
  TagSet body;
  TagSet all = frontmatter;
  for (const Tag& tag : note.inline_tags()) {
    if (body.insert(tag.name)) all.insert(tag.name);
  }
  return {frontmatter.names(), body.names(), all.names()};
}

Result<TagEdit> add_tags(const Note& note, std::span<const std::string> tags,
                         TagLocation location) {
  return edit_tags(note, tags, location, &TagEditor::add_to_frontmatter, &TagEditor::add_to_body);
}

Result<TagEdit> remove_tags(const Note& note, std::span<const std::string> tags,
                            TagLocation location) {
  return edit_tags(note, tags, location, &TagEditor::remove_from_frontmatter,
                   &TagEditor::remove_from_body);
}

}  // namespace vc::notes
