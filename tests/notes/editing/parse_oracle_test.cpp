// The parser against what others found in the same notes, and against any bytes.
#include <md4c.h>

#include <algorithm>
#include <set>

#include "base/json.h"
#include "base/text/paths.h"
#include "notes/formats/formats.h"
#include "notes/yaml/properties.h"
#include "tests/notes/editing/note_samples.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

namespace vc::notes {
namespace {

using namespace testing;
using UnorderedJson = nlohmann::json;

std::string cached_link_target(const std::string& path, const std::string& subpath) {
  return subpath.empty() ? path : path + "#" + subpath;
}

std::string cached_display_text(const Note& note, const Link& link, const std::string& target) {
  if (!link.alias.empty()) return std::string(note.text(link.alias));
  return replace_all(target.substr(target.starts_with('#') ? 1 : 0), "#", " > ");
}

// The fields of Obsidian's metadata cache, from our map.
UnorderedJson as_obsidian_caches(const Note& note) {
  UnorderedJson cache;
  for (const char* list : {"headings", "tags", "links", "embeds", "frontmatterLinks", "blocks",
                           "tasks", "frontmatterTags"}) {
    cache[list] = UnorderedJson::array();
  }
  const auto line = [&](Range range) { return note.line_of(range.begin) - 1; };
  for (const Heading& heading : note.headings()) {
    cache["headings"].push_back({{"level", heading.level},
                                 {"text", note.text(heading.text)},
                                 {"line", line(heading.range)}});
  }
  for (const Tag& tag : note.inline_tags()) cache["tags"].push_back(note.text(tag.range));
  for (const Block& block : note.blocks()) cache["blocks"].push_back(note.text(block.id));
  for (const Task& task : note.tasks()) {
    cache["tasks"].push_back({{"line", line(task.mark)}, {"status", note.text(task.mark)}});
  }
  const auto describe = [&](const Link& link, const std::string& target) {
    return UnorderedJson{{"link", target},
                         {"original", note.text(link.range)},
                         {"displayText", cached_display_text(note, link, target)}};
  };
  for (const Link& link : note.links()) {
    const std::string target =
        cached_link_target(link_path(note.text(), link), link_subpath(note.text(), link));
    cache[link.embed ? "embeds" : "links"].emplace_back(describe(link, target))["line"] =
        line(link.range);
  }
  const Properties properties = must(Properties::read(note));
  for (const PropertyLink& link : properties.links(note.text())) {
    cache["frontmatterLinks"].emplace_back(
        describe(link.link, cached_link_target(link.path, link.subpath)))["key"] = link.key;
  }
  for (const std::string& tag : properties.tags()) cache["frontmatterTags"].push_back("#" + tag);
  cache["frontmatter"] = properties.keys().empty()
                             ? UnorderedJson()
                             : UnorderedJson::parse(dump_json(properties.to_json()));
  return cache;
}

TEST_CASE("the map agrees with Obsidian's metadata cache") {
  const auto path = samples("metadata-cache.json");
  if (!path) return;
  const auto notes = UnorderedJson::parse(read_file(*path));
  REQUIRE(notes.size() > 60);
  for (const UnorderedJson& cached : notes) {
    CAPTURE(cached["name"].dump());
    const std::string text = cached["content"];
    const UnorderedJson ours = as_obsidian_caches(Note::scan(text));
    for (const auto& field : ours.items()) {
      CAPTURE(field.key());
      CHECK(field.value().dump() == cached[field.key()].dump());
    }
  }
}

// The lines, counted from 1, that hold the text of code blocks and of top-level headings.
struct BlockLines {
  std::set<std::size_t> code;
  std::set<std::size_t> headings;
};

BlockLines lines_by_md4c(const Note& note) {
  struct Walk {
    const Note& note;
    std::vector<MD_BLOCKTYPE> open;
    BlockLines lines;
  } walk{note, {}, {}};
  MD_PARSER parser{};
  parser.flags = MD_FLAG_TABLES;
  parser.enter_block = [](MD_BLOCKTYPE type, void*, void* data) {
    static_cast<Walk*>(data)->open.push_back(type);
    return 0;
  };
  parser.leave_block = [](MD_BLOCKTYPE, void*, void* data) {
    static_cast<Walk*>(data)->open.pop_back();
    return 0;
  };
  parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
  parser.text = [](MD_TEXTTYPE, const MD_CHAR* begin, MD_SIZE size, void* data) {
    Walk& state = *static_cast<Walk*>(data);
    if (trim({begin, size}).empty()) return 0;  // not from the source, perhaps
    const std::size_t line =
        state.note.line_of(static_cast<std::size_t>(begin - state.note.text().data()));
    if (state.open.back() == MD_BLOCK_CODE) state.lines.code.insert(line);
    if (state.open.back() == MD_BLOCK_H && state.open.size() == 2)
      state.lines.headings.insert(line);
    return 0;
  };
  const std::string_view body = note.text(note.body());
  REQUIRE(md_parse(body.data(), static_cast<MD_SIZE>(body.size()), &parser, &walk) == 0);
  // Obsidian differs from CommonMark here: a `%%` block has no headings.
  bool in_comment = false;
  for (std::size_t line = 1; line <= note.line_count(); ++line) {
    if (note.text(note.line(line)) == "%%") in_comment = !in_comment;
    if (in_comment) walk.lines.headings.erase(line);
  }
  return walk.lines;
}

BlockLines lines_by_our_map(const Note& note) {
  BlockLines lines;
  const auto add = [&](std::set<std::size_t>& set, Range range) {
    if (range.empty()) return;
    for (std::size_t line = note.line_of(range.begin); line <= note.line_of(range.end - 1); ++line)
      set.insert(line);
  };
  for (const CodeBlock& code : note.code_blocks()) add(lines.code, code.content);
  for (const Heading& heading : note.headings()) add(lines.headings, heading.text);
  return lines;
}

// A line of only quote marks is code or blank, depending on a nesting that the map does not keep.
std::string list_lines(const Note& note, const std::set<std::size_t>& lines) {
  std::string listed;
  for (const std::size_t line : lines) {
    if (note.text(note.line(line)).find_first_not_of("> \t") == std::string_view::npos) continue;
    listed += std::to_string(line) + " ";
  }
  return listed;
}

TEST_CASE("the map agrees with md4c on where code and headings lie") {
  const auto vault = samples("tasks-docs-vault");
  if (!vault) return;
  std::size_t compared = 0;
  for (const auto& file : read_tree(*vault)) {
    if (!notes::is_note_path(file.first)) continue;
    CAPTURE(file.first);
    const Note note = Note::scan(file.second);
    const BlockLines theirs = lines_by_md4c(note);
    const BlockLines ours = lines_by_our_map(note);
    CHECK(list_lines(note, ours.code) == list_lines(note, theirs.code));
    CHECK(list_lines(note, ours.headings) == list_lines(note, theirs.headings));
    ++compared;
  }
  CHECK(compared > 90);
}

// Whether each range is well formed, lies within the one before it, and starts in order.
class RangeAudit {
 public:
  explicit RangeAudit(const Note& note) : body_(note.body()) {}

  template <typename Items, typename Ranges>
  void check(const Items& items, Ranges ranges_of) {
    std::size_t previous = 0;
    for (const auto& item : items) {
      Range outer = body_;
      for (const Range range : ranges_of(item)) {
        sound_ = sound_ && range.begin <= range.end && outer.contains(range);
        outer = range;
      }
      sound_ =
          sound_ && std::exchange(previous, ranges_of(item)[0].begin) <= ranges_of(item)[0].begin;
    }
  }
  bool sound() const { return sound_; }

 private:
  Range body_;
  bool sound_ = true;
};

TEST_CASE("any bytes give a map whose ranges nest and are in order") {
  Random random(1);
  for (int round = 0; round < 20'000; ++round) {
    const std::string text = random_markdown(random);
    const Note note = Note::scan(text);
    using Ranges = std::vector<Range>;
    RangeAudit audit(note);
    audit.check(note.headings(), [](const Heading& h) {
      return Ranges{{h.range.begin, h.section_end}, h.range, h.text};
    });
    audit.check(note.blocks(), [](const Block& block) { return Ranges{block.id}; });
    for (const Block& block : note.blocks()) {
      audit.check(std::vector{block}, [](const Block& b) {
        return Ranges{b.range, {b.range.begin, b.id.begin}, b.text};
      });
    }
    audit.check(note.links(), [](const Link& link) { return Ranges{link.range, link.path}; });
    audit.check(note.links(), [](const Link& link) { return Ranges{link.range, link.subpath}; });
    audit.check(note.links(), [](const Link& link) { return Ranges{link.range, link.alias}; });
    audit.check(note.inline_tags(), [](const Tag& tag) { return Ranges{tag.range}; });
    audit.check(note.list_items(),
                [](const ListItem& i) { return Ranges{{i.marker, i.text.end}, i.text}; });
    audit.check(note.tasks(), [](const Task& task) {
      return Ranges{{task.mark.begin, task.text.end}, task.text};
    });
    audit.check(note.tables(),
                [](const Table& t) { return Ranges{t.range, {t.header_end, t.range.end}}; });
    audit.check(note.code_blocks(), [](const CodeBlock& code) { return Ranges{code.content}; });
    audit.check(note.list_items(), [](const ListItem& i) { return Ranges{{i.marker, i.end}}; });
    audit.check(note.link_uses(), [](const LinkUse& use) { return Ranges{use.range, use.label}; });
    audit.check(note.footnote_definitions(),
                [](const Footnote& f) { return Ranges{f.range, f.label}; });
    if (note.drawing()) {
      audit.check(std::vector{*note.drawing()},
                  [](const DrawingMap& map) { return Ranges{map.data, map.scene}; });
    }
    CAPTURE(text);
    REQUIRE(audit.sound());
  }
}

}  // namespace
}  // namespace vc::notes
