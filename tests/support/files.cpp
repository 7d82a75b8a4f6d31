#include "tests/support/files.h"

#include <doctest/doctest.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace vc::testing {

namespace fs = std::filesystem;

std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

void write_file(const std::string& path, std::string_view bytes) {
  fs::create_directories(fs::path(path).parent_path());
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + path);
}

Files read_tree(const std::string& folder) {
  Files files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file())
      files[entry.path().lexically_relative(folder)] = read_file(entry.path());
  }
  return files;
}

TempFolder::TempFolder(const Files& files)
    : path_(fs::canonical(fs::temp_directory_path()) / "vaultcarver-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
  for (const auto& [relative, bytes] : files) write(relative, bytes);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::optional<std::string> samples(std::string_view name) {
  const char* folder = std::getenv("VAULTCARVER_SAMPLES");
  if (folder != nullptr && fs::exists(fs::path(folder) / name)) return fs::path(folder) / name;
  MESSAGE("SKIPPED: no sample ", std::string(name), " under $VAULTCARVER_SAMPLES");
  return std::nullopt;
}

}  // namespace vc::testing
