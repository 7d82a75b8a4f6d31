#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <memory>
#include <string>

#include "platform/disk.h"
#include "platform/process.h"
#include "platform/windows/paths.h"

namespace vc::testing {

inline bool is_wine() {
  return ::GetProcAddress(::GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
}

// A fresh folder on the real disk.
struct Scratch {
  Scratch() {
    const auto made = std::filesystem::temp_directory_path() / ("vc-" + platform::random_hex(6));
    std::filesystem::create_directory(made);
    location = disk->real_path(made.string()).value;
    folder = std::make_shared<platform::Handle>(
        disk->open_absolute(location, platform::OpenMode::folder).value);
    REQUIRE(folder->is_open());
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    folder.reset();
    std::error_code ignored;
    std::filesystem::remove_all(platform::shown_path(location), ignored);
  }

  platform::Place at(std::string name) const { return {folder, std::move(name)}; }
  std::wstring native(const std::string& path) const {
    return platform::verbatim_path(location + "/" + path);
  }
  void write(const std::string& path, std::string_view bytes) const {
    const auto file = disk->open(*folder, path, platform::OpenMode::create);
    REQUIRE_FALSE(file.error);
    REQUIRE_FALSE(disk->write(file.value, 0, bytes));
  }
  std::string read(const std::string& path) const {
    const auto file = disk->open(*folder, path, platform::OpenMode::read);
    if (file.error) return file.error.message();
    std::string bytes(1024, '\0');
    return bytes.substr(0, disk->read(file.value, 0, bytes).value);
  }

  std::shared_ptr<platform::Disk> disk = platform::make_native_disk();
  std::string location;
  std::shared_ptr<const platform::Handle> folder;
};

}  // namespace vc::testing
