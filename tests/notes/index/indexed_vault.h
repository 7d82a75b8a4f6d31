// A vault on disk with its index, and searches whose answers are plain text.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <memory>
#include <string>
#include <vector>

#include "notes/index/index.h"
#include "notes/search/query/query_search.h"
#include "notes/search/ranked/ranked_search.h"
#include "tests/support/files.h"
#include "tests/support/results.h"
#include "vault/vault.h"

namespace vc::testing {

inline std::string path_list(const notes::IndexedFiles& files) {
  std::string list;
  for (const notes::IndexedFile* file : files)
    list.append(list.empty() ? "" : " ").append(file->path);
  return list;
}

class IndexedVault {
 public:
  explicit IndexedVault(const Files& files, vault::VaultOptions options = {})
      : folder(files), vault(open(std::move(options))) {}

  notes::IndexView view() { return must(index.view(progress)); }

  // Commits what `stage` stages.
  void change(const vault::Plan& stage) {
    must(vault->transact({.tool = "test"}, stage, progress));
  }

  // Every hit, fetched in pages of `page_size`.
  template <typename Hit, typename Run>
  std::vector<Hit> all_pages(const notes::IndexView& seen, std::size_t page_size, Run run) {
    notes::Search search{seen, vault->reader(), progress};
    std::vector<Hit> hits;
    notes::SearchOutcome outcome;
    do {
      outcome = must(run(search, [&](Hit&& hit) {
        hits.push_back(std::move(hit));
        return hits.size() % page_size != 0;
      }));
    } while ((search.after = outcome.next));
    CHECK(outcome.total == hits.size());
    return hits;
  }

  std::vector<notes::QueryHit> hits(const notes::IndexView& seen, const notes::Query& query,
                                    std::size_t page_size = 50, notes::Excerpting excerpting = {}) {
    return all_pages<notes::QueryHit>(
        seen, page_size, [&](const notes::Search& search, const auto& take) {
          return notes::search_by_query(search, query, "", excerpting, take);
        });
  }

  std::vector<notes::RankedHit> ranked(const notes::IndexView& seen, std::string_view query,
                                       std::size_t page_size = 50) {
    return all_pages<notes::RankedHit>(seen, page_size,
                                       [&](const notes::Search& search, const auto& take) {
                                         return notes::search_by_relevance(search, query, {}, take);
                                       });
  }

  // The paths, best first.
  std::string found(const notes::Query& query) {
    const notes::IndexView seen = view();
    std::vector<std::string_view> paths;
    for (const notes::QueryHit& hit : hits(seen, query)) paths.push_back(hit.path);
    return fmt::format("{}", fmt::join(paths, " "));
  }
  std::string found(std::string_view words) { return found(notes::words_query(words)); }

  TempFolder folder;
  TempFolder state;
  std::unique_ptr<vault::Vault> vault;
  Progress progress;
  notes::Index index{*vault};

  // Another vault object on the same folder, as another process would have.
  std::unique_ptr<vault::Vault> open(vault::VaultOptions options) const {
    options.root = folder.path();
    options.state_dir = state / "state";
    options.data_home = state / "data";
    return must(vault::Vault::open(std::move(options)));
  }
};

inline Result<void> stage_write(vault::Transaction& transaction, std::string_view path,
                                std::string text) {
  VC_TRY(const policy::WritePath checked, transaction.gate().for_write(path));
  return transaction.write(checked, std::move(text));
}

}  // namespace vc::testing
