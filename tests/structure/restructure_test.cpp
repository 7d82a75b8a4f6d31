#include "structure/restructure/restructure.h"

#include "base/text/strings.h"
#include "tests/structure/workbench.h"

namespace vc::testing {
namespace {

using structure::Leave;
using structure::RestructureRequest;
using structure::Restructuring;

struct RestructureRow {
  std::string why;
  Files files;
  RestructureRequest request;
  Files changes;
  std::string result = "ok";
};

// "^id" is a block, and anything else a heading.
std::optional<notes::Section> section_called(const std::string& name) {
  if (name.empty()) return std::nullopt;
  return notes::Section{name[0] == '^' ? notes::SectionType::block : notes::SectionType::heading,
                        name};
}

RestructureRequest extracting(const std::string& section, const std::string& destination,
                              Leave leave = Leave::link, const std::string& under = "") {
  return {Restructuring::extract,
          "A.md",
          section_called(section),
          destination,
          section_called(under),
          2,
          leave};
}

RestructureRequest splitting(Leave leave = Leave::link) {
  return {.operation = Restructuring::split, .path = "A.md", .leave = leave};
}

RestructureRequest merging(const std::string& path = "A.md") {
  return {.operation = Restructuring::merge, .path = path, .destination = "B.md"};
}

// Each row is also tried with CRLF, and undone.
void check_restructurings(const std::vector<RestructureRow>& rows) {
  for (const RestructureRow& row : rows) {
    for (const char* line_break : {"\n", "\r\n"}) {
      CAPTURE(row.why);
      const auto dressed = [&](Files files) {
        for (auto& [path, text] : files) text = with_line_breaks(text, line_break);
        return files;
      };
      Workbench vault(dressed(row.files));
      const auto change = vault.change([&](const structure::PlanContext& context) -> Result<void> {
        VC_CHECK(structure::plan_restructure(context, row.request));
        return {};
      });
      CHECK(outcome(change) == row.result);
      CHECK(listed(vault.folder().snapshot()) == listed(dressed(changed(row.files, row.changes))));
      if (change && *change) must(vault.undo(**change));
      CHECK(listed(vault.folder().snapshot()) == listed(dressed(row.files)));
    }
  }
}

TEST_CASE("extracting keeps every link on its text") {
  check_restructurings({
      {"relative links, and links within the section",
       {{"A.md", "# S\n![](./p.png) [[#T]] [x](#Z)\n## T\n# Z\n[[#T]]"}, {"p.png", ""}},
       extracting("S", "d/B.md"),
       {{"A.md", "[[B]]\n\n# Z\n[[B#T]]"},
        {"d/B.md", "# S\n![](../p.png) [[#T]] [x](A.md#Z)\n## T\n"}}},
      {"a parent that stays leaves the subpath",
       {{"A.md", "# P\n## S\n"}, {"L.md", "[[A#P#S]]\n"}},
       extracting("S", "B.md", Leave::nothing),
       {{"A.md", "# P\n"}, {"B.md", "## S\n"}, {"L.md", "[[B#S]]\n"}}},
      {"a new name captures no link",
       {{"A.md", "# S\n"}, {"d/B.md", ""}, {"L.md", "[[B]]\n"}},
       extracting("S", "B.md", Leave::nothing),
       {{"A.md", ""}, {"B.md", "# S\n"}, {"L.md", "[[d/B]]\n"}}},
      {"a taken heading is reached through its parent",
       {{"A.md", "# S\na\n"}, {"B.md", "# S\nb\n\n# U\n"}, {"L.md", "[[A#S]] [[B#S]]\n"}},
       extracting("S", "B.md", Leave::embed, "U"),
       {{"A.md", "![[B#U#S]]\n"},
        {"B.md", "# S\nb\n\n# U\n\n## S\na\n"},
        {"L.md", "[[B#U#S]] [[B#S]]\n"}}},
      {"so is one that the arrival hides",
       {{"A.md", "# S\n"}, {"B.md", "# U\n# V\n## S\n"}, {"L.md", "[[B#S]]\n"}},
       extracting("S", "B.md", Leave::nothing, "U"),
       {{"A.md", ""}, {"B.md", "# U\n\n## S\n\n# V\n## S\n"}, {"L.md", "[[B#V#S]]\n"}}},
      {"without a parent it is numbered",
       {{"A.md", "# S\na\n"}, {"B.md", "# S\nb\n"}},
       extracting("S", "B.md"),
       {{"A.md", "[[B#S 2]]\n"}, {"B.md", "# S\nb\n\n# S 2\na\n"}}},
      {"a taken id is renamed",
       {{"A.md", "x\n\na ^i\n"}, {"B.md", "b ^I\n"}, {"L.md", "[[A#^i]] [[B#^i]]\n"}},
       extracting("^i", "B.md", Leave::embed),
       {{"A.md", "x\n\n![[B#^i-2]]\n"},
        {"B.md", "b ^I\n\na ^i-2\n"},
        {"L.md", "[[B#^i-2]] [[B#^i]]\n"}}},
      {"a nested item goes with its children",
       {{"A.md", "- a\n\t- b ^i\n\t\t- c\n\t- d\n"}},
       extracting("^i", "B.md"),
       {{"A.md", "- a\n\t- [[B]]\n\t- d\n"}, {"B.md", "- b ^i\n\t- c\n"}}},
      {"within one note",
       {{"A.md", "S\n=\na[^1]\n\n# U\n\n[^1]: f\n"}, {"L.md", "[[A#S]]\n"}},
       extracting("S", "A.md", Leave::nothing, "U"),
       {{"A.md", "# U\n\n[^1]: f\n\n## S\na[^1]\n"}}},
      {"a heading that holds a link",
       {{"A.md", "# Z\n# S\n## On [[#Z]]\n"}, {"L.md", "[[A#On Z]]\n"}},
       extracting("S", "B.md", Leave::nothing),
       {{"A.md", "# Z\n"}, {"B.md", "# S\n## On [[A#Z]]\n"}, {"L.md", "[[B#On A Z]]\n"}}},
  });
}

TEST_CASE("definitions go with the text that uses them") {
  check_restructurings({
      {"and stay if they are still used",
       {{"A.md",
         "# S\na[^1] [^2] [r]\n\n# Z\nz[^2]\n\n[^1]: one[^3]\n[^2]: two\n[^3]: three\n\n[r]: "
         "./A.md\n"}},
       extracting("S", "d/B.md", Leave::nothing),
       {{"A.md", "# Z\nz[^2]\n\n[^2]: two\n"},
        {"d/B.md",
         "# S\na[^1] [^2] [r]\n\n[r]: ../A.md\n\n[^1]: one[^3]\n[^2]: two\n[^3]: three\n"}}},
      {"those at the end of the last section stay with their users",
       {{"A.md", "a[^1]\n\n## S\ns[^2]\n\n[^1]: one\n[^2]: two\n[^9]: unused\n"}},
       splitting(),
       {{"A.md", "a[^1]\n\n[[S]]\n\n[^1]: one\n"},
        {"S.md", "## S\ns[^2]\n\n[^2]: two\n[^9]: unused\n"}}},
      {"taken labels are renamed",
       {{"A.md", "# S\na[^1] [r] [r][] [t][r]\n\n[^1]: one\n\n[r]: http://a\n"},
        {"B.md", "b[^1] [r]\n\n[r]: http://b\n\n[^1]: own\n"}},
       extracting("S", "B.md", Leave::nothing),
       {{"A.md", ""},
        {"B.md",
         "b[^1] [r]\n\n[r]: http://b\n\n[^1]: own\n\n# S\na[^2] [r][r-2] [r][r-2] "
         "[t][r-2]\n\n[^2]: one\n\n[r-2]: http://a\n"}}},
  });
}

TEST_CASE("splitting and merging") {
  check_restructurings({
      {"titles become safe, free names",
       {{"A.md", "## a\n## x/y: [[A|z]]?\n## ...\n## a\n[[#a]]\n"}},
       splitting(),
       {{"A.md", "[[a 2]]\n\n[[x y z]]\n\n[[Untitled]]\n\n[[a 3]]\n"},
        {"a 2.md", "## a\n"},
        {"x y z.md", "## x/y: [[A|z]]?\n"},
        {"Untitled.md", "## ...\n"},
        {"a 3.md", "## a\n[[a 2#a]]\n"}}},
      {"a board keeps its settings",
       {{"A.md", "---\nkanban-plugin: board\n---\n## S\n- a\n\n%% kanban:settings\n%%\n"}},
       splitting(Leave::nothing),
       {{"A.md", "---\nkanban-plugin: board\n---\n%% kanban:settings\n%%\n"},
        {"S.md", "## S\n- a\n"}}},
      {"properties keep their text and their links",
       {{"d/A.md", "---\n# why\nup: \"[[./U]]\"\n---\n\na\n"}, {"d/U.md", ""}, {"B.md", "[[A]]\n"}},
       merging("d/A.md"),
       {{"d/A.md", kGone},
        {"B.md", "---\n# why\nup: \"[[./d/U]]\"\naliases:\n  - A\n---\n[[B]]\n\na\n"}}},
      {"an empty note, and a canvas that shows it",
       {{"A.md", ""},
        {"B.md", "b\n"},
        {"C.canvas", R"({"nodes":[{"type":"file","file":"A.md"}]})"}},
       merging(),
       {{"A.md", kGone},
        {"B.md", "---\naliases:\n  - A\n---\nb\n"},
        {"C.canvas", R"({"nodes":[{"type":"file","file":"B.md"}]})"}}},
  });
}

TEST_CASE("a restructuring that cannot be done changes nothing") {
  const Files files{{"A.md", "# S\n## T\nt\n# D\n# D\n"},
                    {"B.md", "```\nopen\n"},
                    {"Deep.md", "##### U\n"},
                    {"Latin.md", "caf\xE9\n"}};
  check_restructurings({
      {"an ambiguous section", files, extracting("D", "N.md"), {}, "ambiguous_section"},
      {"into itself", files, extracting("S", "A.md", Leave::link, "T"), {}, "invalid_arguments"},
      {"into an open code block", files, extracting("S", "B.md"), {}, "patch_rejected"},
      {"prose into an open comment",
       {{"A.md", "a\n"}, {"B.md", "<!--\n"}},
       merging(),
       {},
       "patch_rejected"},
      {"a comment that would pair up",
       {{"A.md", "a\n\n%% b %%\n"}, {"B.md", "%%\n"}},
       merging(),
       {},
       "patch_rejected"},
      {"past level six", files, extracting("S", "Deep.md", Leave::link, "U"), {}, "patch_rejected"},
      {"into another encoding", files, extracting("S", "Latin.md"), {}, "not_utf8"},
      {"into what is no note", files, extracting("S", "N.canvas"), {}, "invalid_path"},
      {"a name that differs only in case", files, extracting("S", "b.md"), {}, "file_exists"},
      {"a merge into itself", files, merging("B.md"), {}, "invalid_arguments"},
      {"no heading to split at", {{"A.md", "# S\n"}}, splitting(), {}, "section_target_missing"},
  });
}

}  // namespace
}  // namespace vc::testing
