// The text that other programs got out of PDFs and images.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "policy/path_gate.h"
#include "vault/cache/section.h"
#include "vault/file_info.h"

namespace vc::vault {

struct ExtractedText {
  // The letters are stored.
  enum class State : char { done = 'd', awaits_ocr = 'o', failed = 'f' };

  State state = State::done;
  std::string text{};
  std::string problem{};  // one line on why text is missing, in part or altogether
  std::string hash{};     // of the file
};

// Each text belongs to one version of one path. What the section does not take is kept in memory.
// Safe to use from any thread.
class ExtractedTexts {
 public:
  ExtractedTexts(const VaultRoot& root, std::function<CacheSection()> take_section)
      : root_(root), take_section_(std::move(take_section)) {}

  std::optional<ExtractedText> find(const policy::ReadPath& path, const FileInfo& version);

  // Does nothing if the file is no longer that version. Unless `lasts`, only this server has it.
  void keep(const policy::ReadPath& path, const FileInfo& version, const ExtractedText& text,
            bool lasts);

  // Forgets the texts of all other files. Gives those of `paths` that have none in the section.
  std::set<std::string> keep_only(const std::vector<std::string>& paths);

  // For one who was promised a text by the index, and found none.
  void report_lost(std::string path);

  struct Losses {
    bool all = false;  // to a permanent delete
    std::set<std::string> paths{};
  };
  // Since the last call.
  Losses take_losses();

 private:
  CacheSection section(bool must_be_live);

  const VaultRoot& root_;
  std::function<CacheSection()> take_section_;
  std::mutex mutex_;
  std::optional<CacheSection> section_;
  std::map<std::string, std::pair<std::string, ExtractedText>> unsaved_;  // with its format
  Losses losses_;
};

}  // namespace vc::vault
