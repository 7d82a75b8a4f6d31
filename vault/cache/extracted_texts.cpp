#include "vault/cache/extracted_texts.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/hash.h"
#include "vault/disk/root.h"

namespace vc::vault {
namespace {

// The section gives nothing for another format, and so nothing for another version of the file.
std::string text_format_for(const FileInfo& version) {
  return fmt::format("text 1 {} {} {} {}", version.inode, version.size, version.modified_ns,
                     version.changed_ns);
}

// Its state, hash and problem, each on a line, and then the text.
ExtractedText decode_extracted(std::string_view bytes) {
  const auto take_line = [&] {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    return std::string(line);
  };
  ExtractedText found{.state = static_cast<ExtractedText::State>(take_line()[0])};
  found.hash = take_line();
  found.problem = take_line();
  found.text = bytes;
  return found;
}

}  // namespace

CacheSection ExtractedTexts::section(bool must_be_live) {
  const std::scoped_lock lock(mutex_);
  if (section_ && must_be_live && section_->is_purged()) {
    section_.reset();
    unsaved_.clear();
    losses_.all = true;
  }
  if (!section_) section_ = take_section_();
  return *section_;
}

std::optional<ExtractedText> ExtractedTexts::find(const policy::ReadPath& path,
                                                  const FileInfo& version) {
  const std::string name = sha256_hex(path.relative());
  const std::string format = text_format_for(version);
  {
    const std::scoped_lock lock(mutex_);
    const auto held = unsaved_.find(name);
    if (held != unsaved_.end() && held->second.first == format) return held->second.second;
  }
  const CachedBytes stored = section(false).read(name, format);
  return stored ? std::optional(decode_extracted(stored.bytes)) : std::nullopt;
}

void ExtractedTexts::keep(const policy::ReadPath& path, const FileInfo& version,
                          const ExtractedText& text, bool lasts) {
  const CacheSection live = section(true);  // first: a delete after the next look then purges it
  const auto now = root_.info(path.relative());
  if (now.error || !same_version(now.value, version)) return;
  std::string name = sha256_hex(path.relative());
  std::string format = text_format_for(version);
  const bool is_saved =
      lasts && live.write(name, format,
                          fmt::format("{}\n{}\n{}\n{}", static_cast<char>(text.state), text.hash,
                                      text.problem, text.text));
  const std::scoped_lock lock(mutex_);
  unsaved_.erase(name);
  if (!is_saved) unsaved_.try_emplace(std::move(name), std::move(format), text);
}

std::set<std::string> ExtractedTexts::keep_only(const std::vector<std::string>& paths) {
  std::map<std::string, std::string> wanted;
  for (const std::string& path : paths) wanted.emplace(sha256_hex(path), path);
  const CacheSection live = section(true);
  for (const std::string& name : live.names()) {
    if (wanted.erase(name) == 0) live.remove(name);
  }
  std::set<std::string> absent;
  for (auto& entry : wanted) absent.insert(std::move(entry.second));
  return absent;
}

void ExtractedTexts::report_lost(std::string path) {
  const std::scoped_lock lock(mutex_);
  losses_.paths.insert(std::move(path));
}

ExtractedTexts::Losses ExtractedTexts::take_losses() {
  section(true);
  const std::scoped_lock lock(mutex_);
  return std::exchange(losses_, {});
}

}  // namespace vc::vault
