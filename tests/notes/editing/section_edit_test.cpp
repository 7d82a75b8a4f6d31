#include <algorithm>

#include "base/regex.h"
#include "notes/edit/replace.h"
#include "notes/edit/section.h"
#include "notes/edit/tags.h"
#include "tests/notes/editing/note_samples.h"
#include "tests/support/results.h"

namespace vc::notes {
namespace {

using namespace testing;
using enum PatchOperation;

constexpr PatchOptions kCreate{.create_target_if_missing = true};
constexpr PatchOptions kTrim{.trim_target_whitespace = true};
const std::string kDrawingHead = "---\nexcalidraw-plugin: parsed\n---\n";
const std::string kDrawingData = "# Excalidraw Data\n%%\n## Drawing\n```json\n{}\n```\n%%";

struct PatchRow {
  std::string why, before, target;
  PatchOperation operation;
  std::string content, after;
  PatchOptions options = {};
};

void check_patches(SectionType type, ContentType content_type, const std::vector<PatchRow>& rows) {
  for (const PatchRow& row : rows) {
    CAPTURE(row.why);
    check_edit_in_every_dress(
        row.before, row.after, [&](const Note& note) -> Result<std::vector<Splice>> {
          VC_TRY(SectionEdit edit,
                 patch_section(
                     note,
                     {{type, row.target}, row.operation, row.content, content_type, row.options}));
          return edit.splices;
        });
  }
}

TEST_CASE("patching a heading") {
  check_patches(
      SectionType::heading, ContentType::markdown,
      {
          {"an empty body keeps its gap", "# A\n\n# B\n", "A", append, "x", "# A\n\nx\n\n# B\n"},
          {"content that ends blank adds no second gap", "# A\na\n\n# B\n", "A", append, "x\n\n",
           "# A\na\n\nx\n\n# B\n"},
          {"a list goes on at the file's end", "# A\n\t1. a\n\n", "A", append, "- x",
           "# A\n\t1. a\n- x\n\n"},
          {"a table goes on", "# A\n|a|\n|-|\n\n# B", "A", append, "|x|",
           "# A\n|a|\n|-|\n|x|\n\n# B"},
          {"also without outer bars", "# A\na|b\n-|-\n\n# B", "A", append, "x|y",
           "# A\na|b\n-|-\nx|y\n\n# B"},
          {"no final newline", "# A\na", "A", append, "x\ny", "# A\na\nx\ny"},
          {"replacing with nothing", "# A\na\n\n# B\n", "A", replace, "", "# A\n\n# B\n"},
          {"an underlined heading", "A\n===\na\n\nB\n===\n", "A", replace, "x",
           "A\n===\nx\n\nB\n===\n"},
          {"an underlined heading keeps its title", "# A\nB\n===\n", "A", append, "x",
           "# A\nx\n\nB\n===\n"},
          {"HTML swallows no heading", "# A\na\n# B\n", "A", append, "<hr>",
           "# A\na\n<hr>\n\n# B\n"},
          {"nor does an open fence", "# A\n# B\n", "A", append, "```\nx", "!patch_rejected"},
          {"a rule underlines nothing", "# A\n---\na\n", "A", prepend, "x", "# A\nx\n\n---\na\n"},
          {"nor the text above it", "# A\na\n", "A", append, "---\nx", "# A\na\n\n---\nx\n"},
          {"a row goes before the table's id", "# A\n|a|\n|-|\n|b| ^i\n", "A", append, "|x|\n",
           "# A\n|a|\n|-|\n|b|\n|x| ^i\n"},
          {"a block id stays one", "# A\na ^i\n", "A", append, "x", "# A\na ^i\n\nx\n"},
          {"a fence stays closed", "# A\n```\n```\n", "A", append, "x", "# A\n```\n```\nx\n",
           kTrim},
          {"creating under a leaf", "# T\n## A\n## Z\n", "A::B", append, "x",
           "# T\n## A\n### B\nx\n## Z\n", kCreate},
          {"nor a second time", "# T\n## A\n### B\n", "A::B", append, "x", "# T\n## A\n### B\nx\n",
           kCreate},
          {"any script, and closing marks", "# 周一 #\n", "周一", prepend, "雨", "# 周一 #\n雨\n"},
          {"a title that holds the separator", "# A\n## b::c\n", "A::b::c", append, "x",
           "# A\n## b::c\nx\n"},
          {"a full path beats a leaf", "# A\n## B\n# B\n", "B", append, "x", "# A\n## B\n# B\nx\n"},
          {"a write skips no ancestor", "# A\n## B\n### C\n", "A::C", append, "x",
           "!section_target_missing"},
          {"the guard spans lines", "# A\na\nb\n", "A", prepend, " a\nb ", "!content_preexists"},
          {"the guard looks only at the target", "# A\n# B\nx\n", "A", append, "x",
           "# A\nx\n# B\nx\n"},
          {"trimming before", "# A\n\n  a\n", "A", prepend, "x ", "# A\nx a\n", kTrim},
          {"trimming spares its heading", "# A\n\n# B\n", "A", append, "x", "# A\nx\n# B\n", kTrim},
          {"and a last subheading", "# A\n## B\n\n", "A", append, "x", "# A\n## B\nx\n", kTrim},
          {"and a first one", "# A\n\n## B\n", "A", prepend, "x", "# A\nx\n## B\n", kTrim},
          {"creating at the end", "a\nb", "A::B", replace, "x", "a\nb\n# A\n## B\nx", kCreate},
          {"creating in an empty note", "", "A", append, "x", "# A\nx", kCreate},
          {"creating past level six", "###### A\n", "A::B", append, "x", "!patch_rejected",
           kCreate},
          {"creating in an open fence", "```\na\n", "A", append, "x", "!patch_rejected", kCreate},
          {"creating under HTML", "<div>\n", "A", append, "x", "<div>\n\n# A\nx\n", kCreate},
          {"creating a title of two lines", "a\n", "A\nB", append, "x", "!patch_rejected", kCreate},
          {"creating under an ambiguous parent", "# A\n# A\n", "A::B", append, "x",
           "!ambiguous_section", kCreate},
          {"a drawing's data ends a section", kDrawingHead + "## A\na\n\n%%\n# Text Elements\n",
           "A", replace, "x", kDrawingHead + "## A\nx\n\n%%\n# Text Elements\n"},
          {"creating above a drawing's data", kDrawingHead + kDrawingData, "A", append, "x",
           kDrawingHead + "# A\nx\n" + kDrawingData, kCreate},
      });
}

TEST_CASE("patching a block") {
  check_patches(
      SectionType::block, ContentType::markdown,
      {
          {"a paragraph", "z\n\na\nb  ^i\n", "i", replace, "x\ny\n\n", "z\n\nx\ny  ^i\n"},
          {"after the task box", "- [x] a ^i\n", "i", prepend, "x ", "- [x] x a ^i\n"},
          {"content with its own marker", "- z\n\t- [ ] a ^i\n", "i", replace, "* x",
           "- z\n\t* x ^i\n"},
          {"an item before it", "- a ^i\n", "i", prepend, "- x\n", "- x\n- a ^i\n"},
          {"a nested one", "- z\n\t- a ^i\n", "i", prepend, "- x\n", "- z\n\t- x\n\t- a ^i\n"},
          {"several nested ones", "- z\n  - a ^i\n  - b\n", "i", replace, "- x\n- y",
           "- z\n  - x\n  - y ^i\n  - b\n"},
          {"with their margin", "- z\n  - a ^i\n", "i", prepend, "  - x\n  - y\n",
           "- z\n  - x\n  - y\n  - a ^i\n"},
          {"code under an item", "- a ^i\n- b\n", "i", append, "\n  ```\n  ```",
           "- a ^i\n  ```\n  ```\n- b\n"},
          {"a callout as it was read", "> [!tip]\n> a ^i\n", "i", replace, "[!tip]\n> x ^i",
           "> [!tip]\n> x ^i\n"},
          {"a heading as it was read", "## a ^i\n", "i", replace, "## x ^i", "## x ^i\n"},
          {"content that repeats the id", "a ^i\n", "i", replace, "x ^i\n", "x ^i\n"},
          {"code takes the id below it", "a ^i\n\n# B\n", "i", replace, "```\nx\n```\n",
           "```\nx\n```\n\n^i\n\n# B\n"},
          {"text after code", "```\n```\n\n^i\n", "i", append, "x", "```\n```\nx\n\n^i\n"},
          {"an item joins no list's id", "- z\n\na\n\n^i\n", "i", replace, "- x",
           "- z\n\n- x ^i\n"},
          {"nor when it is created", "- z\n", "i", append, "- x", "- z\n\n- x ^i\n", kCreate},
          {"the id never passes upward", "z\n\na ^i\n", "i", replace, "", "!patch_rejected"},
          {"creating in an open fence", "```\n", "i", append, "x", "!patch_rejected", kCreate},
          {"an item with no text", "- ^i\n", "i", append, "x", "- x ^i\n"},
          {"a whole list", "- a\n- b\n\n^i\n", "i", append, "\n- x\n", "- a\n- b\n- x\n\n^i\n"},
          {"in a quote", "> a ^i\n", "^i", replace, "x", "> x ^i\n"},
          {"in a callout", "> [!tip] T\n> a ^i\n", "i", replace, "x", "> [!tip] T\n> x ^i\n"},
          {"a callout's title", "> [!tip]- T ^i\n", "i", prepend, "x ", "> [!tip]- x T ^i\n"},
          {"guarded", "a b ^i\n", "i", append, " b", "!content_preexists"},
          {"a repeated id", "a ^i\n\nb ^i\n", "i", replace, "x", "!ambiguous_section"},
          {"a missing id", "a ^i\n", "j", replace, "x", "!section_target_missing"},
          {"creating", "a\nb", "i", append, "x\n", "a\nb\n\nx\n\n^i", kCreate},
          {"creating a bad id", "a\n", "i j", append, "x", "!invalid_arguments", kCreate},
      });
}

TEST_CASE("patching table rows") {
  const std::string head = "# T\n\n| a | b |\n|:-|-:|\n";
  check_patches(SectionType::heading, ContentType::json,
                {
                    {"one row", head + "| 1 | 2 |\n\nz\n", "T", append, R"(["x|y", "z\nw"])",
                     head + "| 1 | 2 |\n| x\\|y | z<br>w |\n\nz\n"},
                    {"under the header", head + "| 1 | 2 |", "T", prepend, R"([["x",""]])",
                     head + "| x |  |\n| 1 | 2 |"},
                    {"replacing keeps the header", head + "|1|2|\n|3|4|\n", "T", replace,
                     R"(["x","y"])", head + "| x | y |\n"},
                    {"an id stays last", head + "|1|2| ^i\n", "T", append, R"(["x","y"])",
                     head + "|1|2|\n| x | y | ^i\n"},
                    {"text before the table", "# T\nz\n\n|a|\n|-|\n", "T", append, R"(["x"])",
                     "!patch_rejected"},
                    {"not JSON", head, "T", append, "| x | y |", "!patch_rejected"},
                    {"not strings", head, "T", append, R"([{}, 2])", "!patch_rejected"},
                });
}

TEST_CASE("patching a property") {
  const auto note = [](const std::string& yaml) { return "---\n" + yaml + "\n---\n"; };
  check_patches(
      SectionType::frontmatter, ContentType::json,
      {
          {"strings join", note("k: 'a'"), "k", prepend, R"("x ")", note("k: 'x a'")},
          {"one value joins a list", note("k: [a]"), "k", prepend, "1", note("k: [1, a]")},
          {"the later map wins", note("k:\n  a: 1\n  b: 2"), "k", append, R"({"b":3,"c":4})",
           note("k:\n  a: 1\n  b: 3\n  c: 4")},
          {"so a prepended one loses", note("k: {a: 1}"), "k", prepend, R"({"a":2})",
           note("k: {a: 1}")},
          {"an empty value is set", note("k:"), "k", append, "1", note("k: 1")},
          {"numbers do not join", note("k: 1"), "k", append, "2", "!patch_rejected"},
          {"a missing key", note("k: 1"), "j", replace, "2", "!section_target_missing"},
          {"creating the block", "a\n", "k", append, "2", note("k: 2") + "a\n", kCreate},
      });
  check_patches(SectionType::frontmatter, ContentType::markdown,
                {{"Markdown is a string", note("k: 1"), "k", replace, "2", note("k: \"2\"")}});
}

TEST_CASE("appending to a note") {
  const auto append_x = [](const Note& note) { return std::vector{append_to_note(note, "x\ny")}; };
  check_edit_in_every_dress("", "x\ny", append_x);
  check_edit_in_every_dress("a\n\n", "a\n\nx\ny\n", append_x);
  check_edit_in_every_dress("a ^i", "a ^i\n\nx\ny", append_x);
  check_edit_in_every_dress("---\n---", "---\n---\nx\ny", append_x);
  check_edit_in_every_dress(kDrawingHead + "a\n\n" + kDrawingData,
                            kDrawingHead + "a\n\nx\ny\n\n" + kDrawingData, append_x);
}

TEST_CASE("content is there already only as whole lines") {
  check_patches(
      SectionType::heading, ContentType::markdown,
      {{"the start of a line", "# A\n- b c\n", "A", append, "- b", "# A\n- b c\n- b\n"},
       {"the end of a line", "# A\nb c\n", "A", prepend, "c", "# A\nc\nb c\n"},
       {"at another depth", "# A\n- a\n  - b\n", "A", append, "- b", "# A\n- a\n  - b\n- b\n"},
       {"a line", "# A\n- b \n- c\n", "A", append, " - b\n", "!content_preexists"},
       {"indented lines", "# A\n- a\n  - b\n  - c", "A", append, "  - b\n  - c",
        "!content_preexists"}});
}

TEST_CASE("a Markdown row joins its table") {
  const std::string table = "| a | b |\n|---|---|\n";
  const std::string old = "| 1 | 2 |\n";
  const std::string row = "| 3 | 4 |\n";
  check_patches(
      SectionType::heading, ContentType::markdown,
      {{"above its id", "# A\n" + table + "\n^t\n", "A", append, row,
        "# A\n" + table + row + "\n^t\n"},
       {"above text", "# A\n" + table + "\nz\n", "A", append, row, "# A\n" + table + row + "\nz\n"},
       {"after a line break", "# A\n" + table, "A", append, "\n" + row, "# A\n" + table + row},
       {"under its header", "# A\n\n" + table + old, "A", prepend, row,
        "# A\n\n" + table + row + old},
       {"in a quote", "# A\n> |a|\n> |-|\n", "A", append, "|b|", "# A\n> |a|\n> |-|\n> |b|\n"},
       {"a new table does not", "# A\n" + table + "\nz\n", "A", append, "\n" + row + "|-|-|\n",
        "# A\n" + table + "\nz\n\n" + row + "|-|-|\n"}});
  check_patches(SectionType::block, ContentType::markdown,
                {{"by its id", table + "\n^t\n", "t", append, row, table + row + "\n^t\n"}});
  check_edit_in_every_dress(table + "\n", table + row + "\n", [&](const Note& note) {
    return std::vector{append_to_note(note, row)};
  });
}

TEST_CASE("the lanes of a board keep their parts") {
  const std::string head = "---\nkanban-plugin: board\n---\n## A\n\n**Complete**\n";
  const std::string tail = "\n***\n\n## Archive\n\n%% kanban:settings\n```\n{}\n```\n%%";
  const std::string board = head + "- a\n" + tail;
  check_patches(SectionType::heading, ContentType::markdown,
                {{"prepend", board, "A", prepend, "- b", head + "- b\n- a\n" + tail},
                 {"replace", board, "A", replace, "- b", head + "- b\n" + tail},
                 {"a new lane", board, "B", append, "- b",
                  head + "- a\n\n## B\n- b\n" + tail.substr(1), kCreate}});
  check_edit_in_every_dress(board, head + "- a\n- b\n" + tail, [](const Note& note) {
    return std::vector{append_to_note(note, "- b")};
  });
}

TEST_CASE("deleting a section") {
  constexpr PatchOperation kDelete = PatchOperation::remove;
  check_patches(
      SectionType::heading, ContentType::markdown,
      {{"with its subsections", "a\n\n# B\n## C\nc\n\n# D\n", "B", kDelete, "", "a\n\n# D\n"},
       {"the last", "# A\na\n\n# B\nb\n", "B", kDelete, "", "# A\na\n"},
       {"the gap stays", "a\n# B\nb\n\n# C\n", "B", kDelete, "", "a\n\n# C\n"},
       {"a missing one", "# A\n", "B", kDelete, "", "!section_target_missing", kCreate}});
  check_patches(SectionType::block, ContentType::markdown,
                {{"a paragraph", "a\n\nb ^i\n\nc\n", "i", kDelete, "", "a\n\nc\n"},
                 {"the first", "b ^i\n\nc\n", "i", kDelete, "", "c\n"},
                 {"an item's children", "- a ^i\n  - b\n- c\n", "i", kDelete, "", "- c\n"},
                 {"a whole quote", "a\n\n> b\n\n^i\n\nc", "i", kDelete, "", "a\n\nc"}});
  check_patches(SectionType::frontmatter, ContentType::markdown,
                {{"a property", "---\na: 1\nb: 2\n---\n", "a", kDelete, "", "---\nb: 2\n---\n"}});
}

TEST_CASE("reading a section") {
  const Note note = Note::scan("# A\n## B\n### C\nc\n\n# D\n## C\n- [ ] d ^i\n\n");
  const auto read = [&](SectionType type, const std::string& target) {
    const auto found = read_section_text(note, {type, target});
    return found ? found->target + "=" + std::string(found->text) : found.error().message;
  };
  CHECK(read(SectionType::heading, "C") == "A::B::C=### C\nc");
  CHECK(read(SectionType::heading, "A::C") == "A::B::C=### C\nc");
  CHECK(read(SectionType::heading, "D::C") == "D::C=## C\n- [ ] d ^i");
  CHECK(read(SectionType::block, "i") == "i=- [ ] d ^i");
  CHECK(read(SectionType::heading, "## b")
            .starts_with(R"(The note has no heading "## b". Did you mean: "A::B")"));
}

TEST_CASE("bytes outside a patched section never change") {
  Random random(6);
  int patched = 0;
  int rejected = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::string text = random_markdown(random);
    const Note note = Note::scan(text);
    Section section;
    Range allowed;
    if (!note.blocks().empty()) {
      const Block& block = random.pick(note.blocks());
      section = {SectionType::block, std::string(note.text(block.id))};
      allowed = {block.range.begin, block.id.end};
    } else if (!note.headings().empty()) {
      const std::size_t index = random.below(note.headings().size());
      section = {SectionType::heading, heading_path(note, index)};
      allowed = {note.headings()[index].range.end, note.headings()[index].section_end};
    } else {
      continue;
    }
    const std::string content = random_markdown(random);
    const auto edit = patch_section(note, {section,
                                           random.pick(std::vector{append, prepend, replace}),
                                           content,
                                           ContentType::markdown,
                                           {false, true, random.one_in(3)}});
    CAPTURE(text);
    if (!edit) {
      REQUIRE((outcome(edit) == "ambiguous_section" || outcome(edit) == "patch_rejected"));
      rejected += outcome(edit) == "patch_rejected" ? 1 : 0;
      continue;
    }
    const std::string after = spliced(text, edit->splices);
    REQUIRE(after.size() >= text.size() - allowed.size());
    REQUIRE(after.starts_with(text.substr(0, allowed.begin)));
    REQUIRE(after.ends_with(text.substr(allowed.end)));
    if (section.type == SectionType::block)
      REQUIRE(find_block_to_read(Note::scan(after), section.target));
    const auto headings_in_last = [below = text.size() - allowed.end](const Note& scanned) {
      return std::ranges::count_if(scanned.headings(), [&](const Heading& heading) {
        return heading.range.begin + below >= scanned.text().size();
      });
    };
    REQUIRE(headings_in_last(Note::scan(after)) >= headings_in_last(note));
    ++patched;
  }
  CHECK(patched > 1'000);
  CHECK(rejected < patched / 4);
}

TEST_CASE("adding and removing tags") {
  const struct {
    std::string why;
    bool adds;
    TagLocation location;
    std::string before, after;
  } rows[] = {
      {"a new block", true, TagLocation::frontmatter, "a\n", "---\ntags:\n  - x\n---\na\n"},
      {"an empty key", true, TagLocation::frontmatter, "---\ntags:\n---\n",
       "---\ntags:\n  - x\n---\n"},
      {"a string is split", true, TagLocation::frontmatter, "---\ntags: a, b c\n---\n",
       "---\ntags:\n  - a\n  - b\n  - c\n  - x\n---\n"},
      {"present with its mark", true, TagLocation::frontmatter, "---\ntags: '#X'\n---\n",
       "---\ntags: '#X'\n---\n"},
      {"a last line", true, TagLocation::body, "a #x/y\nb", "a #x/y\nb\n#x\n"},
      {"out of an HTML block", true, TagLocation::body, "<div>\n", "<div>\n\n#x\n"},
      {"not into an open fence", true, TagLocation::body, "```\n", "!patch_rejected"},
      {"both", true, TagLocation::both, "", "---\ntags:\n  - x\n---\n#x\n"},
      {"an emptied key goes", false, TagLocation::frontmatter, "---\na: 1\ntags: [x, X]\n---\n",
       "---\na: 1\n---\n"},
      {"from a string", false, TagLocation::frontmatter, "---\ntags: a,x\n---\n",
       "---\ntags:\n  - a\n---\n"},
      {"a block keeps its id", true, TagLocation::body, "a ^id\n", "a ^id\n\n#x\n"},
      {"a table gains no row", true, TagLocation::body, "|a|\n|-|\n", "|a|\n|-|\n\n#x\n"},
      {"neighbours", false, TagLocation::body, "#x #x b #x#x c\n", "b c\n"},
      {"a glued tag survives", false, TagLocation::body, "a #x#y #y#x b\n", "a #y #y b\n"},
      {"indentation survives", false, TagLocation::body, "- a\n\t#x b\n", "- a\n\tb\n"},
      {"a hard break and an emptied line survive", false, TagLocation::body, "a #x  \n#x\n",
       "a  \n\n"},
      {"broken YAML spares body edits", false, TagLocation::body, "---\n[\n---\na #x",
       "---\n[\n---\na"},
      {"but not these", false, TagLocation::both, "---\n[\n---\na #x", "!frontmatter_invalid"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.why);
    check_edit_in_every_dress(
        row.before, row.after, [&](const Note& note) -> Result<std::vector<Splice>> {
          VC_TRY(TagEdit edit, (row.adds ? add_tags : remove_tags)(
                                   note, std::vector<std::string>{"#x"}, row.location));
          return edit.splices;
        });
  }
}

TEST_CASE("replacing text in a note with both kinds of line break") {
  const auto replaced = [](const Replacement& entry) {
    return must(replace_in_text("a\r\nb\\r\r\nc\n", {&entry, 1}, ReplaceScope::body, RegexBudget()))
        .text;
  };
  CHECK(replaced({"\nb", "\nx"}) == "a\r\nx\\r\r\nc\n");
  CHECK(replaced({"a\nb", "x"}) == "x\\r\r\nc\n");
  CHECK(replaced({R"(\\r)", "\n", true}) == "a\r\nb\r\n\r\nc\n");
  CHECK(replaced({R"(\r)", "", true}) == "a\nb\\r\nc\n");
}

TEST_CASE("replacing text") {
  using enum ReplaceScope;
  const std::string note = "---\na: b\nc: b\n---\nb\nb\n";
  const struct {
    std::string why, before;
    Replacement entry;
    ReplaceScope scope;
    std::string after;
  } rows[] = {
      {"across lines", "a\nb\n", {"a\nb", "x\ny"}, body, "x\ny\n"},
      {"a regex across lines", "a\nb\n", {"(.)\\n(.)", "$2\n$$$1", true}, body, "b\n$a\n"},
      {"^ binds to the body", note, {"^b", "x", true}, body, "---\na: b\nc: b\n---\nx\nb\n"},
      {"$ binds to the YAML", note, {"b$", "x", true}, frontmatter, "---\na: b\nc: x\n---\nb\nb\n"},
      {"the last YAML line can go", note, {"c: b\n", ""}, frontmatter, "---\na: b\n---\nb\nb\n"},
      {"the first hit only",
       note,
       {.search = "b", .replace = "x", .replace_all = false},
       both,
       "---\na: x\nc: b\n---\nb\nb\n"},
      {"never the fences", note, {"-", "x"}, both, note},
      {"a smuggled fence", note, {"c: b", "---\nc: b"}, frontmatter, "!frontmatter_invalid"},
      {"whole words in any script",
       "été étés",
       {.search = "ÉTÉ", .replace = "x", .case_sensitive = false, .whole_word = true},
       body,
       "x étés"},
      {"flexible whitespace",
       "a.\n\tb a. b\n",
       {.search = "a.  b", .replace = "x", .flexible_whitespace = true},
       body,
       "x x\n"},
      {"a repeated repeat", "a", {"(a+)+", "", true}, body, "!regex_unsafe"},
      {"a result past the limit",
       std::string(10'000, 'a'),
       {"a", "$'", true},
       body,
       "!limit_exceeded"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.why);
    check_edit_in_every_dress(
        row.before, row.after, [&](const Note& scanned) -> Result<std::vector<Splice>> {
          VC_TRY(Replaced replaced,
                 replace_in_text(scanned.text(), {&row.entry, 1}, row.scope,
                                 RegexBudget(std::chrono::minutes(1), std::chrono::minutes(1))));
          return std::vector<Splice>{{{0, scanned.text().size()}, replaced.text}};
        });
  }
}

}  // namespace
}  // namespace vc::notes
