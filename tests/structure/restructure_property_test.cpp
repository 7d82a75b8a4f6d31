// Random extracts, splits and merges in real vaults. The notes are first given marks by which a
// heading, block or footnote can be known wherever it ends up, and links to them.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text/paths.h"
#include "notes/formats/formats.h"
#include "notes/links/resolver.h"
#include "notes/links/subpath.h"
#include "notes/parse/characters.h"
#include "structure/restructure/restructure.h"
#include "tests/structure/workbench.h"
#include "tests/support/random.h"

namespace vc::testing {
namespace {

using Facts = std::multiset<std::string>;

// Titles, labels and ids repeat between notes, so that they clash.
std::string with_marks(const std::string& text, const std::vector<std::string>& notes,
                       Random& random, std::size_t& serial) {
  const std::string longer = text + "\n\n## Notes\n";
  const notes::Note note = notes::Note::scan(longer);
  if (note.drawing() || note.kanban()) return text;
  std::vector<Splice> splices;
  std::string definitions;
  for (std::size_t index = 0; index < note.headings().size(); ++index) {
    const notes::Heading& heading = note.headings()[index];
    std::string added = fmt::format("\nheading{}\n\n", ++serial);
    if (random.one_in(2)) {
      const notes::Heading& other = random.pick(note.headings());
      const std::string_view target = without_extension(random.pick(notes));
      added += fmt::format("block{0}[^{1}] [r{1}] [[#{2}]] [[{3}#Notes]] [[{3}#^b0]] ^b{1}\n\n",
                           serial, index, notes::heading_in_link(note.text(other.text)), target);
      definitions += fmt::format(
          "[^{1}]: footnote{0} [[#Notes]]\n\n[r{1}]: https://example.com/{0}\n\n", serial, index);
    }
    splices.push_back({{heading.range.end, heading.range.end}, added});
  }
  return spliced(longer, std::move(splices)) + definitions;
}

// A note's lines without what a restructuring may respell.
class Skeleton {
 public:
  explicit Skeleton(const std::string& text) : note(notes::Note::scan(text)), blanked_(text) {
    const auto blank = [&](Range range) {
      blanked_.replace(range.begin, range.size(), range.size(), ' ');
    };
    for (const auto& link : note.links()) blank({link.path.begin, link.subpath.end});
    for (const auto& use : note.link_uses()) blank(use.range);
    for (const auto& link : note.link_definitions()) blank(link.label);
    for (const auto& use : note.footnote_references()) blank(use.label);
    for (const auto& footnote : note.footnote_definitions()) blank(footnote.label);
    for (const auto& block : note.blocks()) blank(block.id);
    for (const auto& heading : note.headings()) {
      headings.push_back({heading.level, note.text(heading.text)});
      blank({notes::chars::skip_back(text, heading.text.begin, heading.text.end,
                                     [](char c) { return is_digit(c) || c == ' '; }),
             heading.text.end});
    }
    for (const auto& code : note.code_blocks()) {
      const std::string_view info = note.text(code.info);
      if (info == "base" || info == "dataview") blank(code.content);
    }
  }

  std::string line_at(std::size_t at) const {
    std::string line(note.line(note.line_of(at)).of(blanked_));
    std::erase_if(line, [](char c) { return is_ascii_space(c) || c == '#'; });
    return line;
  }

  // The line that the subpath shows first, or "" if it leads nowhere.
  std::string reached_by(const std::string& subpath) const {
    if (const auto id = notes::subpath_block_id(subpath)) {
      for (const auto& block : note.blocks()) {
        if (equals_ignoring_ascii_case(note.text(block.id), *id)) return line_at(block.id.begin);
      }
      return "";
    }
    const auto chain = notes::match_headings(headings, subpath);
    if (!chain || chain->empty()) return "";
    return line_at(
        notes::chars::skip(note.text(), note.headings()[chain->back()].range.end, is_ascii_space));
  }

  notes::Note note;
  std::vector<notes::HeadingName> headings;

 private:
  std::string blanked_;
};

// Each line, and what each link, footnote and label reaches. `merged` goes by its heir's name.
Facts facts_of(const Files& files, const std::string& merged = "", const std::string& heir = "") {
  notes::FileNameList names;
  std::map<std::string_view, Skeleton> skeletons;
  for (const auto& [path, text] : files) {
    names.add(path);
    if (notes::is_note_path(path)) skeletons.emplace(path, text);
  }
  Facts facts;
  for (const auto& entry : skeletons) {
    const Skeleton& skeleton = entry.second;
    const notes::Note& note = skeleton.note;
    const auto add = [&](Range place, const std::string& reached) {
      if (!reached.empty()) facts.insert(skeleton.line_at(place.begin) + " -> " + reached);
    };
    for (std::size_t at = note.body().begin; at < note.text().size();
         at = notes::chars::next_line(note.text(), at)) {
      if (const std::string line = skeleton.line_at(at);
          line.find_first_not_of("=-") != std::string::npos)
        facts.insert(line);
    }
    for (const auto& link : note.links()) {
      const auto target =
          notes::resolve_link(names, entry.first, notes::link_path(note.text(), link));
      if (!target) continue;
      if (link.subpath.empty() || !skeletons.contains(target->path)) {
        add(link.range, target->path == merged ? heir : std::string(target->path));
      } else {
        add(link.range,
            skeletons.at(target->path).reached_by(notes::link_subpath(note.text(), link)));
      }
    }
    for (const auto& use : note.link_uses()) {
      add(use.range, skeleton.line_at(note.link_definitions()[use.definition].range.begin));
    }
    for (const auto& use : note.footnote_references()) {
      const auto found = std::ranges::find_if(
          note.footnote_definitions(),
          [&](const auto& footnote) { return note.text(footnote.label) == note.text(use.label); });
      if (found != note.footnote_definitions().end())
        add(use.range, skeleton.line_at(found->range.begin));
    }
  }
  return facts;
}

structure::RestructureRequest random_restructuring(const Files& files, Random& random, int round) {
  std::vector<std::string> paths;
  for (const auto& [path, text] : files) {
    if (notes::is_note_path(path) && contains(text, "\nheading")) paths.push_back(path);
  }
  structure::RestructureRequest request{
      .operation = static_cast<structure::Restructuring>(round % 3),
      .path = random.pick(paths),
      .destination = random.pick(paths),
      .leave = static_cast<structure::Leave>(random.below(3))};
  const auto heading_in = [&](const std::string& path) -> std::optional<notes::Section> {
    const notes::Note note = notes::Note::scan(files.at(path));
    if (note.headings().empty()) return std::nullopt;
    return notes::Section{notes::SectionType::heading,
                          notes::heading_path(note, random.below(note.headings().size()))};
  };
  if (request.operation == structure::Restructuring::split) {
    request.destination = random.one_in(2) ? "Parts" : parent_folder(request.path);
  } else if (request.operation == structure::Restructuring::extract) {
    const notes::Note note = notes::Note::scan(files.at(request.path));
    request.section = heading_in(request.path);
    if (!note.blocks().empty() && random.one_in(3)) {
      request.section = {notes::SectionType::block,
                         std::string(note.text(random.pick(note.blocks()).id))};
    }
    if (random.one_in(2)) {
      request.under = heading_in(*request.destination);
    } else if (random.one_in(2)) {
      request.destination = "New/" + std::string(file_name(*request.destination));
    }
  }
  return request;
}

void check_random_restructurings(Files files, std::uint64_t seed) {
  constexpr int kRounds = 24;
  Random random(seed);
  std::vector<std::string> paths;
  for (const auto& entry : files) {
    if (notes::is_note_path(entry.first)) paths.push_back(entry.first);
  }
  std::size_t serial = 0;
  for (const std::string& path : paths)
    files[path] = with_marks(files[path], paths, random, serial);

  Workbench vault(files);
  std::vector<std::string> changes;
  Files before = files;
  for (int round = 0; round < kRounds; ++round) {
    const structure::RestructureRequest request = random_restructuring(before, random, round);
    INFO("round ", round, ": ", request.path, " to ", *request.destination);
    const auto change = vault.change([&](const structure::PlanContext& context) -> Result<void> {
      VC_CHECK(structure::plan_restructure(context, request));
      return {};
    });
    Files after = vault.folder().snapshot();
    if (!change || !*change) {
      REQUIRE(after == before);
      continue;
    }
    changes.push_back(**change);
    const bool merges = request.operation == structure::Restructuring::merge;
    std::vector<std::string> lost;
    std::ranges::set_difference(facts_of(before, merges ? request.path : "", *request.destination),
                                facts_of(after), std::back_inserter(lost));
    REQUIRE(join(lost, "\n") == "");
    before = std::move(after);
  }
  CHECK(changes.size() >= kRounds / 2);
  for (; !changes.empty(); changes.pop_back()) must(vault.undo(changes.back()));
  CHECK(vault.folder().snapshot() == files);
}

TEST_CASE("random restructurings lose no line, link or footnote, and can be undone") {
  check_random_restructurings(read_tree("fixtures/vault"), 1);
  for (const char* name : {"tasks-docs-vault", "bases-vault"}) {
    if (const auto folder = samples(name)) check_random_restructurings(read_tree(*folder), 2);
  }
}

}  // namespace
}  // namespace vc::testing
