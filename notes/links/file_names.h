// The names of a vault's files, as link resolution sees them.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "policy/names.h"

namespace vc::notes {

// What a file and every link that could reach it have in common: the key of the last segment,
// without ".md". Takes a vault path or a link's path.
std::string link_name_key(std::string_view path);

// Both views live as long as the set that they came from.
struct FileName {
  std::string_view path;  // as on disk
  std::string_view key;   // name_key(path)
};

// An abstract set of files. Its const functions may be called from any number of threads.
class FileNames {
 public:
  virtual ~FileNames() = default;

  // The files whose last segment, extension included, has this name_key. In no promised order.
  virtual std::vector<FileName> named(std::string_view key) const = 0;
};

// A set held in memory.
class FileNameList final : public FileNames {
 public:
  FileNameList() = default;
  explicit FileNameList(const std::vector<std::string>& paths);
  FileNameList(FileNameList&&) = default;
  FileNameList& operator=(FileNameList&&) = default;

  void add(std::string_view path);
  bool contains(std::string_view path) const { return keys_.contains(path); }
  std::vector<FileName> named(std::string_view key) const override;

 private:
  std::map<std::string, std::string, std::less<>> keys_;            // by path
  std::unordered_map<std::string, std::vector<FileName>> by_name_;  // views into keys_
};

// Another set as it will be after some files have gone and others have come. `base` must outlive
// it. A path that is both removed and added is present.
class ChangedFileNames final : public FileNames {
 public:
  explicit ChangedFileNames(const FileNames& base) : base_(base) {}

  void remove(std::string_view path) { removed_.emplace(path); }
  void add(std::string_view path) { added_.add(path); }
  std::vector<FileName> named(std::string_view key) const override;

 private:
  const FileNames& base_;
  std::set<std::string, std::less<>> removed_;
  FileNameList added_;
};

}  // namespace vc::notes
