#include "query/bases/references.h"

#include <doctest/doctest.h>

#include <array>
#include <ostream>

#include "base/text/strings.h"
#include "query/bases/run.h"

namespace vc::query {
namespace {

// Each as kind:name, with '^' for a prefix and '?' for what is uncertain.
std::string named_in_base(const std::string& yaml) {
  constexpr std::array<std::string_view, 8> kKinds = {"link", "file", "folder",   "path",
                                                      "name", "tag",  "property", "any"};
  std::vector<std::string> parts;
  for (const notes::Reference& each : base_references(yaml)) {
    std::string& part = parts.emplace_back(kKinds[static_cast<std::size_t>(each.named)]);
    part +=
        each.match == notes::Match::whole ? ":" : (each.match == notes::Match::prefix ? "^" : "?");
    part += each.name + (each.subpath.empty() ? "" : "#" + each.subpath);
  }
  return join(parts, " ");
}

TEST_CASE("bases: what a base names") {
  const std::pair<std::string, std::string> rows[] = {
      {"filters: file.inFolder('W/') && area.contains('W')", "folder:W/ property:area"},
      {"filters: file.hasTag('#a', 'b') || list(tags).contains('c')",
       "tag:a tag:b property:tags tag:c"},
      {"filters: file.path == 'a.md' || 'W' != file.folder || file.name == 'a'",
       "file:a.md folder:W name:a"},
      {"filters: file.path.startsWith('W/') || file.folder.lower().contains('w')",
       "path^W/ folder?w"},
      {"filters: \"['A', 'B'].contains(file.folder)\"", "folder:A folder:B"},
      {"filters: file.inFolder(this.file.folder + '/Sub')", "folder?/Sub"},
      {"filters: /^W\\/a/.matches(file.path)", "any?/^W/a/"},
      {"filters: file.hasLink('a#h') && by == '[[b|c]]' && link('https://x', 'y')",
       "link:a#h property:by link:b"},
      {"filters: l.filter(value.asFile().properties.p > index) && this.q && this.file",
       "property:l property:p property:q"},
      {"filters: if(file.hasTag('t'), 'x', 'y') == 'x' && file.hasProperty('k')",
       "tag:t property:k"},
      {"filters: formula.f == 'W' && file.inFolder(formula.g)\nformulas: {f: file.folder, g: "
       "'\"V\"'}",
       "folder?W folder?V"},
      {"filters: file.hasLink('../a')", "link?../a"},
      {"filters: a = 'W'", "any?a = 'W'"},
      {"properties: {note.a: {displayName: b}, file.name: {}}\nsummaries: {s: values.sum()}\n"
       "views: [{name: note.x, order: [c, formula.d], sort: [{column: e}], groupBy: {property: "
       "f},\n"
       "  columnSize: {note.g: 1}, image: h, start: note.i, newItemFolder: J, groupOrder: "
       "['[[k]]']}]",
       "property:a property:c property:e property:f property:g property:h property:i folder:J "
       "link:k"},
  };
  for (const auto& [yaml, named] : rows) CHECK(named_in_base(yaml) == named);
}

TEST_CASE("bases: a new name is spelt for its place") {
  const struct {
    std::string before, name, after;
  } rows[] = {
      {"filters: (r) > note.r + this.r + note['r']\r\n", "due date",
       "filters: (note[\"due date\"]) > note[\"due date\"] + this[\"due date\"] + note['due "
       "date']\r\n"},
      {"filters: \"r > 1\"", "a-b", "filters: \"note[\\\"a-b\\\"] > 1\""},
      {"filters: r.map(r + this.r)", "file",
       "filters: note[\"file\"].map(note[\"file\"] + this.file.properties.file)"},
      {"filters: file.inFolder('\\u0072')", "Ann's", "filters: file.inFolder('Ann\\'s')"},
      {"filters: file.inFolder(\"r\")", "a: #1", "filters: 'file.inFolder(\"a: #1\")'"},
      {"filters: |\n  a &&\n  file.hasTag(\"#r\")\n", "s",
       "filters: |\n  a &&\n  file.hasTag(\"#s\")\n"},
      {"views: [{type: t, name: r, order: [r, note.r]}]", "file.x",
       "views: [{type: t, name: r, order: [note.file.x, note.file.x]}]"},
  };
  for (const auto& row : rows) {
    const notes::References references = base_references(row.before);
    std::vector<notes::Respelling> changes;
    for (const notes::Reference& each : references) {
      if (each.name == "r") changes.push_back({&each, row.name});
    }
    CHECK(spliced(row.before, notes::respell(changes).value()) == row.after);
    CHECK(bases::check(row.after).ok());
  }
}

}  // namespace
}  // namespace vc::query
