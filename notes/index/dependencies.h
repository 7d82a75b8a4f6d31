// What a transaction's plan has asked the index, so that the commit can ask again.
#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <unordered_set>

#include "notes/index/store/snapshot.h"

namespace vc::notes {

// Safe to use from any thread.
class Dependencies {
 public:
  void on_term(Field field, std::string_view term);
  void on_file(std::string_view path);
  void on_paths_starting_with(std::string_view prefix);
  void on_everything();

  // Whether each question has the same answer in both. Of files asked for by name or folder, only
  // the paths count; of the others, their links, tags, properties and outline too.
  bool hold(const Snapshot& before, const Snapshot& after) const;

 private:
  void note(char kind, std::string_view subject);

  mutable std::mutex mutex_;
  std::unordered_set<std::string> questions_;  // one byte for the kind, then the subject
};

}  // namespace vc::notes
