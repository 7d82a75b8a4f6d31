#pragma once

// Real files for tests. Tests run from the repository's root, so "fixtures/…" can be read as it is.

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace vc::testing {

// Relative path to bytes.
using Files = std::map<std::string, std::string>;

std::string read_file(const std::string& path);
// Makes missing folders.
void write_file(const std::string& path, std::string_view bytes);
// Every file below `folder`, hidden ones included.
Files read_tree(const std::string& folder);

// A fresh folder that goes away with this object.
class TempFolder {
 public:
  explicit TempFolder(const Files& files = {});
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view relative) const {
    return path_ + "/" + std::string(relative);
  }

  void write(std::string_view relative, std::string_view bytes) const {
    write_file(*this / relative, bytes);
  }
  std::string read(std::string_view relative) const { return read_file(*this / relative); }
  Files snapshot() const { return read_tree(path_); }

 private:
  std::string path_;
};

// The path of a sample under $VAULTCARVER_SAMPLES. If it is absent, reports the test as skipped.
std::optional<std::string> samples(std::string_view name);

}  // namespace vc::testing
