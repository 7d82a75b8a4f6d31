// The index of a vault: names, links, tags, headings, properties, tasks and words.
#pragma once

#include <memory>
#include <string>

#include "base/progress.h"
#include "base/result.h"
#include "notes/index/view.h"

namespace vc::vault {
class Transaction;
class Vault;
}  // namespace vc::vault

namespace vc::notes {

class Documents;

// Any thread may call any function. Views are snapshots that hold no lock, so one may be kept for
// any time, across a commit too. The vault must outlive the index, and the index its transactions.
class Index {
 public:
  explicit Index(vault::Vault& vault);
  ~Index();
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;

  // Starts loading or building in the background and returns at once. Else the first view does.
  void start();

  // The whole vault, with every file that was saved before the call. Waits for the first build,
  // reporting progress; fails if the wait is cancelled.
  Result<IndexView> view(Progress& progress);

  // The same, with what the transaction has staged so far laid over it. The view notes what it is
  // asked, and the commit plans again if an answer has changed: a new backlink, say, or a namesake.
  Result<IndexView> view(vault::Transaction& transaction, Progress& progress);

  // Has the next view read the file again, although it may not have changed. Never waits.
  void rescan(std::string path);

  // What fills in the text of PDFs and images.
  Documents& documents();

 private:
  class State;
  std::unique_ptr<State> state_;
  std::unique_ptr<Documents> documents_;  // last, as its threads use the rest
};

}  // namespace vc::notes
