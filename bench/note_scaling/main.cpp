// Shows that scanning and editing a note take linear time: each shape of text is timed at 1 MB and
// at 10 MB. Exits with 1 if ten times the bytes take more than kWorstRatio times as long.
//   bench_note_scaling [FOLDER]    with a folder of notes, also the time for an average one
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <functional>
#include <sstream>
#include <string>
#include <vector>

#include "base/regex.h"
#include "notes/edit/replace.h"
#include "notes/edit/section.h"
#include "notes/edit/tags.h"
#include "notes/yaml/properties.h"

namespace {

// Quadratic work would give 100. Past the processor's caches, linear work gives more than 10.
constexpr double kWorstRatio = 30;
constexpr std::size_t kMegabyte = 1'000'000;

struct Shape {
  std::string name;
  std::string unit;  // repeated to fill the note
};

const std::vector<Shape> kShapes = {
    {"prose",
     "## Bed\n\nSow [[Beans|beans]] in `May`, and water them well. #garden\n\n- [ ] dig ^a\n\n"},
    {"one line", "Sow [[Beans]] in May, and water them well. #garden "},
    {"open brackets", "["},
    {"open links", "[a](b"},
    {"open wikilinks", "[[a "},
    {"nested quotes", "> "},
    {"nested bullets", "- "},
    {"backticks", "`` ` ``` a"},
    {"open math", "$a "},
    {"open HTML", "a <b c=\"<!-- "},
    {"comment marks", "%%\n"},
    {"tags", "#garden "},
    {"headings", "# a\n"},
    {"table rows", "|a|\n|-|\n"},
};

// The least processor time of a few runs.
double milliseconds(const std::function<void()>& work) {
  double best = 1e9;
  for (int run = 0; run < 5; ++run) {
    const std::clock_t start = std::clock();
    work();
    best = std::min(best, 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return best;
}

std::string note_of(const Shape& shape, std::size_t bytes) {
  std::string text = "---\ntags: [garden]\n---\n# Top\n";
  while (text.size() < bytes) text += shape.unit;
  return text;
}

// One scan, then three edits as the tools make them. A failed edit throws.
void edit_three_ways(const std::string& text) {
  const vc::notes::Note note = vc::notes::Note::scan(text);
  const vc::notes::SectionPatch patch{
      {vc::notes::SectionType::heading, "Top"}, vc::notes::PatchOperation::append, "New."};
  vc::spliced(text, vc::notes::patch_section(note, patch)->splices);
  const std::vector<std::string> tags = {"garden"};
  vc::spliced(text, vc::notes::remove_tags(note, tags, vc::notes::TagLocation::both)->splices);
  const std::vector<vc::notes::Replacement> replacements = {{"a", "b"}};
  *vc::notes::replace_in_text(text, replacements, vc::notes::ReplaceScope::body, vc::RegexBudget());
}

void time_average_note(const std::string& folder) {
  std::vector<std::string> notes;
  std::size_t bytes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".md") continue;
    std::ostringstream text;
    text << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    bytes += notes.emplace_back(text.str()).size();
  }
  if (notes.empty()) return;
  const auto microseconds_each = [&](const std::function<void(const std::string&)>& work) {
    return 1e3 * milliseconds([&] { std::ranges::for_each(notes, work); }) /
           static_cast<double>(notes.size());
  };
  fmt::print(
      "\n{} notes of {} bytes on average: scan {:.1f} us, properties {:.1f} us\n", notes.size(),
      bytes / notes.size(),
      microseconds_each([](const std::string& text) { vc::notes::Note::scan(text); }),
      microseconds_each([](const std::string& text) { vc::notes::Properties::read(text).ok(); }));
}

}  // namespace

int main(int argc, char** argv) {
  fmt::print("{:16}{:>12}{:>12}{:>7}{:>12}{:>12}{:>7}\n", "ms", "scan 1 MB", "10 MB", "ratio",
             "edit 1 MB", "10 MB", "ratio");
  double worst = 0;
  for (const Shape& shape : kShapes) {
    const std::string small = note_of(shape, kMegabyte);
    const std::string large = note_of(shape, 10 * kMegabyte);
    fmt::print("{:16}", shape.name);
    for (const auto work :
         {+[](const std::string& text) { vc::notes::Note::scan(text); }, edit_three_ways}) {
      const double small_time = milliseconds([&] { work(small); });
      const double large_time = milliseconds([&] { work(large); });
      fmt::print("{:12.1f}{:12.1f}{:7.1f}", small_time, large_time, large_time / small_time);
      worst = std::max(worst, large_time / small_time);
    }
    fmt::print("\n");
  }
  if (argc > 1) time_average_note(argv[1]);
  return worst > kWorstRatio ? 1 : 0;
}
