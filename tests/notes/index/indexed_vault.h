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

inline std::string path_list(const IndexedFiles& files) {
  std::string list;
  for (const IndexedFile* file : files) list.append(list.empty() ? "" : " ").append(file->path);
  return list;
}

class IndexedVault {
 public:
  explicit IndexedVault(const Files& files, VaultOptions options = {})
      : folder(files), vault(open(std::move(options))) {}

  IndexView view() { return must(index.view(progress)); }

  // Commits what `stage` stages.
  void change(const Plan& stage) { must(vault->transact({.tool = "test"}, stage, progress)); }

  // Every hit, fetched in pages of `page_size`.
  template <typename Hit, typename Run>
  std::vector<Hit> all_pages(const IndexView& seen, std::size_t page_size, Run run) {
    Search search{seen, vault->reader(), progress};
    std::vector<Hit> hits;
    SearchOutcome outcome;
    do {
      outcome = must(run(search, [&](Hit&& hit) {
        hits.push_back(std::move(hit));
        return hits.size() % page_size != 0;
      }));
    } while ((search.after = outcome.next));
    CHECK(outcome.total == hits.size());
    return hits;
  }

  std::vector<QueryHit> hits(const IndexView& seen, const Query& query, std::size_t page_size = 50,
                             Excerpting excerpting = {}) {
    return all_pages<QueryHit>(seen, page_size, [&](const Search& search, const auto& take) {
      return search_by_query(search, query, "", excerpting, take);
    });
  }

  std::vector<RankedHit> ranked(const IndexView& seen, std::string_view query,
                                std::size_t page_size = 50) {
    return all_pages<RankedHit>(seen, page_size, [&](const Search& search, const auto& take) {
      return search_by_relevance(search, query, {}, take);
    });
  }

  // The paths, best first.
  std::string found(const Query& query) {
    const IndexView seen = view();
    std::vector<std::string_view> paths;
    for (const QueryHit& hit : hits(seen, query)) paths.push_back(hit.path);
    return fmt::format("{}", fmt::join(paths, " "));
  }
  std::string found(std::string_view words) { return found(words_query(words)); }

  TempFolder folder;
  TempFolder state;
  std::unique_ptr<Vault> vault;
  Progress progress;
  Index index{*vault};

  // Another vault object on the same folder, as another process would have.
  std::unique_ptr<Vault> open(VaultOptions options) const {
    options.root = folder.path();
    options.state_dir = state / "state";
    options.data_home = state / "data";
    return must(Vault::open(std::move(options)));
  }
};

inline Result<void> stage_write(Transaction& transaction, std::string_view path, std::string text) {
  VC_TRY(const WritePath checked, transaction.gate().for_write(path));
  return transaction.write(checked, std::move(text));
}

}  // namespace vc::testing
