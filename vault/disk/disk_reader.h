#pragma once

#include "vault/disk/root.h"
#include "vault/reader.h"
#include "vault/settings_folders.h"

namespace vc::vault {

// The vault as it is on disk at the moment of each call.
class DiskReader final : public VaultReader {
 public:
  DiskReader(const VaultRoot& root, const SettingsFolders& folders, const policy::Scopes& scopes,
             ExtractedTexts& texts)
      : root_(root), gate_(scopes, root), settings_(root, folders, gate_), texts_(texts) {}

  const policy::PathGate& gate() const override { return gate_; }
  const Settings& settings() const override { return settings_; }
  ExtractedTexts& extracted_texts() const override { return texts_; }
  Result<FileInfo> read_into(const policy::ReadPath& path, std::string& buffer,
                             std::size_t max_bytes) const override;
  Result<std::optional<FileInfo>> stat(const policy::ListPath& path) const override;
  Result<std::vector<FolderEntry>> list(const policy::ListPath& folder) const override;

 private:
  const VaultRoot& root_;
  policy::PathGate gate_;
  Settings settings_;
  ExtractedTexts& texts_;
};

}  // namespace vc::vault
