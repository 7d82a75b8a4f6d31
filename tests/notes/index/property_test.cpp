// The index against a plain scan, and against a fresh index, on random vaults.
#include <algorithm>
#include <atomic>
#include <filesystem>
#include <thread>

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/index/words/folded_text.h"
#include "notes/search/query/matcher.h"
#include "tests/notes/index/indexed_vault.h"
#include "tests/support/random.h"

namespace vc::testing {
namespace {

namespace fs = std::filesystem;

// Few and alike, so that they overlap, repeat and run into each other.
const std::vector<std::string> kRandomWords{"ab",
                                            "aba",
                                            "bab",
                                            "Cab",
                                            "café",
                                            "CAFE\u0301",
                                            "straße",
                                            "мир",
                                            "Мира",
                                            "知识",
                                            "识",
                                            "知识管理",
                                            "a-b",
                                            "c++",
                                            "x1",
                                            "😀",
                                            "averyveryverylongwordindeed"};
const std::vector<std::string> kRandomGaps{
    " ",    " ",        " ",        "",      "\n",        "\r\n\r\n", ", ",           "。",
    "\n# ", "\n- [ ] ", "\n- [x] ", " #ab ", " #Ab/cab ", " [[ab]] ", " [[x1/aba]] ", "\u00A0"};

std::string random_note(Random& random) {
  std::string text;
  if (random.one_in(3)) {
    text = fmt::format("---\ntags: [ab]\naliases: [{}]\n{}: {}\n---\n", random.pick(kRandomWords),
                       random.one_in(2) ? "kind" : "Other", random.pick(kRandomWords));
  }
  for (std::size_t left = random.below(random.one_in(10) ? 400 : 14); left > 0; --left) {
    text += random.pick(kRandomWords) + random.pick(kRandomGaps);
  }
  return text;
}

std::string random_folder(Random& random) {
  return random.pick(std::vector<std::string>{"x1", "x1/deep", "p", "q", "q/r"});
}

std::string random_note_path(Random& random) {
  return (random.one_in(4) ? "" : random_folder(random) + "/") + random.pick(kRandomWords) + ".md";
}

Files random_notes(Random& random, std::size_t count) {
  Files files;
  while (count-- > 0) files[random_note_path(random)] = random_note(random);
  return files;
}

// A few characters from anywhere in two words.
std::string random_needle(Random& random) {
  const std::u16string units =
      to_utf16(random.pick(kRandomWords) + (random.one_in(3) ? random.pick(kRandomWords) : ""));
  const std::string part =
      from_utf16(units.substr(random.below(units.size()), 1 + random.below(5)));
  return notes::fold_for_search(part).empty() ? "ab" : part;
}

std::string random_query(Random& random, int depth) {
  const auto inner = [&] { return random_query(random, depth - 1); };
  switch (random.below(depth > 0 ? 10 : 5)) {
    case 0:
      return random.pick(std::vector<std::string>{"tag:ab", "tag:#AB/cab", "[kind]", "[other:a]",
                                                  "/b.b/", "path:q/", "file:ab", "task:\"\""});
    case 1:
      return fmt::format("\"{} {}\"", random_needle(random), random_needle(random));
    case 5:
      return "-(" + inner() + ")";
    case 6:
      return "(" + inner() + " OR " + inner() + ")";
    case 7:
      return "(" + inner() + " " + inner() + ")";
    case 8:
    case 9:
      return random.pick(std::vector<std::string>{
                 "line:", "block:", "section:", "task-todo:", "content:", "match-case:"}) +
             ("(" + inner() + ")");
    default:
      return "\"" + random_needle(random) + "\"";
  }
}

// Ordered as a search must order them: a match in the name, then the most matches, then the path.
using ScanHits = std::set<std::tuple<bool, std::ptrdiff_t, std::string>>;

std::string scan_hits_as_text(const ScanHits& hits) {
  std::string text;
  for (const auto& [no_name_match, fewest, path] : hits)
    text += fmt::format("{}:{} ", path, -fewest);
  return text;
}

std::string query_hits_as_text(const std::vector<notes::QueryHit>& hits) {
  std::string text;
  for (const notes::QueryHit& hit : hits)
    text += fmt::format("{}:{} ", hit.path, hit.total_matches);
  return text;
}

// Marks what the words cover, then counts the stretches that more than whitespace sets apart.
std::ptrdiff_t count_stretches(const std::string& source, const std::vector<std::string>& words) {
  const notes::FoldedText folded(source);
  const std::string text = replace_all(source, "\u00A0", "  ");
  std::vector<bool> covered(text.size());
  for (const std::string& word : words) {
    for (std::size_t at = 0; (at = folded.text().find(word, at)) != std::string::npos;
         at += word.size()) {
      const Range range = folded.source({at, at + word.size()});
      for (std::size_t byte = range.begin; byte < range.end; ++byte) covered[byte] = true;
    }
  }
  std::ptrdiff_t stretches = 0;
  bool inside = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (covered[at] && !inside) ++stretches;
    inside = covered[at] || (inside && is_ascii_space(text[at]));
  }
  return stretches;
}

std::string plain_text_scan(const Files& files, const std::vector<std::string>& words) {
  ScanHits hits;
  for (const auto& [path, text] : files) {
    const std::string name(base_name(path));
    const std::string both = notes::fold_for_search(name + "\n" + text);
    if (std::ranges::all_of(words, [&](const std::string& word) { return contains(both, word); })) {
      const std::ptrdiff_t in_name = count_stretches(name, words);
      hits.emplace(in_name == 0, -(in_name + count_stretches(text, words)), path);
    }
  }
  return scan_hits_as_text(hits);
}

std::string plain_query_scan(IndexedVault& vault, const notes::IndexView& view,
                             const notes::Query& query) {
  const RegexBudget budget(std::chrono::minutes(1), std::chrono::minutes(1));
  notes::Matcher matcher(vault.vault->reader(), budget);
  ScanHits hits;
  for (const notes::IndexedFile* file : view.files()) {
    if (!must(matcher.match(query, *file))) continue;
    hits.emplace(matcher.matches().in_name.empty(), -std::ssize(matcher.matches()), file->path);
  }
  return scan_hits_as_text(hits);
}

TEST_CASE("indexed answers equal a plain scan's") {
  Random random(6);
  const Files files = random_notes(random, 60);
  IndexedVault vault(files);
  const notes::IndexView view = vault.view();
  for (int turn = 0; turn < 200; ++turn) {
    std::vector<std::string> typed{random_needle(random)};
    if (random.one_in(3)) typed.push_back(random_needle(random));
    std::vector<std::string> words;
    words.reserve(typed.size());
    for (const std::string& word : typed) words.push_back(notes::fold_for_search(word));
    CAPTURE(join(typed, " "));
    REQUIRE(query_hits_as_text(vault.hits(view, notes::words_query(join(typed, " ")), 15)) ==
            plain_text_scan(files, words));

    const std::string source = random_query(random, 3);
    CAPTURE(source);
    const notes::Query query = must(notes::parse_query(source));
    REQUIRE(query_hits_as_text(vault.hits(view, query, 25)) ==
            plain_query_scan(vault, view, query));
  }
}

// All that a caller can learn from a view, scores included.
std::string everything_in(IndexedVault& vault, const notes::IndexView& view) {
  std::string all;
  for (const notes::IndexedFile* file : view.files()) {
    all += fmt::format("{} {} {} {} <- {}\n", file->path, file->size, file->words, file->facts,
                       path_list(view.backlinks(file->path)));
  }
  std::set<std::string> tags;
  for (const notes::TagCount& tag : view.tag_counts()) {
    tags.insert(fmt::format("{} {} {}\n", tag.name, tag.occurrences, tag.notes));
  }
  all += join(tags, "") + query_hits_as_text(vault.hits(view, notes::words_query("ba 识")));
  for (const notes::RankedHit& hit : vault.ranked(view, "strase cab", 7)) {
    all += fmt::format("{} {}\n", hit.path, hit.score);
  }
  return all;
}

// Failures are part of the mix: the source may be missing, or the destination in the way.
void change_from_outside(Random& random, const TempFolder& folder) {
  std::error_code ignored;
  const std::string path = random_note_path(random);
  switch (random.below(12)) {
    case 0:
      fs::remove(folder / path, ignored);
      break;
    case 1:
      fs::rename(folder / path, folder / random_note_path(random), ignored);
      break;
    case 2:
      fs::rename(folder / random_folder(random), folder / random_folder(random), ignored);
      break;
    case 3:
      if (random.one_in(3)) fs::remove_all(folder / random_folder(random), ignored);
      break;
    case 4:
    case 5:
      folder.write(".saving", random_note(random));
      fs::rename(folder / ".saving", folder / path, ignored);
      break;
    default:
      folder.write(path, random_note(random));
  }
}

TEST_CASE("an index kept through outside changes equals a fresh one") {
  for (const vault::WatchMode mode : {vault::WatchMode::automatic, vault::WatchMode::sweep}) {
    CAPTURE(static_cast<int>(mode));
    Random random(7);
    IndexedVault vault(random_notes(random, 30), {.watch_mode = mode});
    for (int round = 0; round < 40; ++round) {
      for (std::size_t left = 1 + random.below(12); left > 0; --left) {
        if (random.one_in(2)) vault.view();
        change_from_outside(random, vault.folder);
      }
      const auto reopened = vault.open({.watch_mode = vault::WatchMode::sweep});
      notes::Index fresh(*reopened);
      REQUIRE(everything_in(vault, vault.view()) ==
              everything_in(vault, must(fresh.view(vault.progress))));
    }
  }
}

TEST_CASE("an index loaded from the cache equals a fresh one, whenever the vault changed") {
  Random random(9);
  const TempFolder cache;
  IndexedVault vault(random_notes(random, 30));
  const auto change_some = [&] {
    for (std::size_t left = random.below(5); left > 0; --left) {
      change_from_outside(random, vault.folder);
    }
    // Else every file is too recent for its times to be trusted.
    if (!random.one_in(4)) std::this_thread::sleep_for(std::chrono::milliseconds(35));
  };
  for (int round = 0; round < 30; ++round) {
    change_some();
    const auto restarted = vault.open({.cache_dir = cache.path()});
    notes::Index loaded(*restarted);
    for (int look = 0; look < 2; ++look) {
      REQUIRE(everything_in(vault, must(loaded.view(vault.progress))) ==
              everything_in(vault, vault.view()));
      change_some();
    }
  }
}

TEST_CASE("searches, edits and outside changes run side by side") {
  Random random(8);
  Files files = random_notes(random, 40);
  for (int number = 0; number < 300; ++number) {
    files[fmt::format("many/{}.md", number)] = random.pick(kRandomWords);
  }
  const TempFolder cache;
  IndexedVault vault(files, {.cache_dir = cache.path()});
  std::atomic<int> failures = 0;
  const auto search_often = [&](std::uint64_t seed) {
    Random own(seed);
    for (int turn = 0; turn < 40; ++turn) {
      const notes::IndexView view = *vault.index.view(vault.progress);
      const notes::Search search{view, vault.vault->reader(), vault.progress};
      const auto one = [](auto&&) { return false; };
      failures +=
          !notes::search_by_query(search, *notes::parse_query(random_query(own, 2)), "", {}, one);
      failures += !notes::search_by_relevance(search, own.pick(kRandomWords), {}, one);
    }
  };
  const auto edit_often = [&](int writer) {
    const std::string path = fmt::format("edited/{}.md", writer);
    for (int turn = 0; turn < 15; ++turn) {
      const std::string word = fmt::format("writer{}turn{}", writer, turn);
      const vault::Plan plan = [&](vault::Transaction& staged) -> Result<void> {
        VC_TRY(const notes::IndexView view, vault.index.view(staged, vault.progress));
        return stage_write(staged, path, fmt::format("#{} {}", word, view.with_tag(word).size()));
      };
      failures += !vault.vault->transact({.tool = "test"}, plan, vault.progress);
      failures += path_list(vault.index.view(vault.progress)->with_tag(word)) != path;
    }
  };
  {
    const std::jthread threads[] = {std::jthread(search_often, 1), std::jthread(search_often, 2),
                                    std::jthread(edit_often, 1), std::jthread(edit_often, 2)};
    for (int turn = 0; turn < 300; ++turn) {
      change_from_outside(random, vault.folder);
      vault.view();
    }
  }
  CHECK(failures == 0);
  notes::Index fresh(*vault.vault);
  CHECK(everything_in(vault, vault.view()) ==
        everything_in(vault, must(fresh.view(vault.progress))));
}

}  // namespace
}  // namespace vc::testing
