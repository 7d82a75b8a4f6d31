#include <thread>

#include "platform/child_process.h"
#include "platform/folder_events.h"
#include "tests/windows/scratch.h"

namespace vc::testing {
namespace {

using namespace std::chrono_literals;
using platform::FileKind;
using platform::OpenMode;
using platform::RenameMode;
namespace failure = platform::failure;

// As a virus scanner has a file: others may read it, and nothing else.
platform::Handle hold(const Scratch& scratch, const std::string& path) {
  auto held = platform::adopt(::CreateFileW(scratch.native(path).c_str(), GENERIC_READ,
                                            FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr));
  REQUIRE(held.is_open());
  return held;
}

std::jthread hold_for_a_moment(const Scratch& scratch, const std::string& path) {
  return std::jthread([held = hold(scratch, path)]() mutable {
    std::this_thread::sleep_for(100ms);
    held = {};
  });
}

TEST_CASE("locations and the paths that Windows and people know") {
  const struct {
    std::string typed, location, shown;
    std::wstring verbatim;
  } cases[] = {
      {"c:\\Notes\\x\\..\\Ü\\", "/C:/Notes/Ü", "C:/Notes/Ü", L"\\\\?\\C:\\Notes\\Ü"},
      {"D:/", "/D:", "D:/", L"\\\\?\\D:\\"},
      {"\\\\?\\C:\\a", "/C:/a", "C:/a", L"\\\\?\\C:\\a"},
      {"\\\\nas\\home\\a", "/UNC:/nas/home/a", "//nas/home/a", L"\\\\?\\UNC\\nas\\home\\a"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.typed);
    CHECK(platform::verbatim_path(row.typed) == row.verbatim);
    CHECK(platform::verbatim_path(row.location) == row.verbatim);
    CHECK(platform::location_of(row.verbatim) == row.location);
    CHECK(platform::shown_path(row.location) == row.shown);
  }
}

TEST_CASE("each fault has its own answer") {
  const Scratch scratch;
  platform::Disk& disk = *scratch.disk;
  REQUIRE_FALSE(disk.make_folder(scratch.at("folder"), 0777));
  scratch.write("folder/a.md", "a");
  scratch.write("b.md", "b");
  const auto opening = [&](const std::string& path, OpenMode mode) {
    return disk.open(*scratch.folder, path, mode).error;
  };
  CHECK(opening("none.md", OpenMode::read) == failure::missing);
  CHECK(opening("B.MD", OpenMode::create) == failure::exists);
  CHECK(opening("folder", OpenMode::create) == failure::exists);
  CHECK(opening("folder", OpenMode::update) == failure::is_folder);
  CHECK(opening("b.md/c", OpenMode::read) == failure::not_folder);
  CHECK(opening("folder/../b.md", OpenMode::read) == failure::other_device);
  CHECK(opening("folder\\a.md", OpenMode::read) == failure::missing);
  CHECK(opening("b.md::$DATA", OpenMode::read) == failure::missing);
  CHECK(opening("b.md:hidden", OpenMode::create) == failure::missing);
  CHECK(disk.make_folder(scratch.at("folder"), 0777) == failure::exists);
  CHECK(disk.remove(scratch.at("folder"), FileKind::file) == failure::is_folder);
  CHECK(disk.rename(scratch.at("folder"), scratch.at("b.md"), RenameMode::no_replace) ==
        failure::exists);
  CHECK(disk.remove(scratch.at("folder"), FileKind::folder) == failure::not_empty);
  CHECK(scratch.read("folder/a.md") == "a");
}

TEST_CASE("a file that another program holds for a moment is waited for") {
  const Scratch scratch;
  platform::Disk& disk = *scratch.disk;
  scratch.write("a.md", "old");
  scratch.write("b.md", "new");
  {
    const auto scanner = hold_for_a_moment(scratch, "a.md");
    CHECK_FALSE(disk.open(*scratch.folder, "a.md", OpenMode::update).error);
  }
  {
    const auto scanner = hold_for_a_moment(scratch, "a.md");
    CHECK_FALSE(disk.rename(scratch.at("b.md"), scratch.at("a.md"), RenameMode::replace));
  }
  CHECK(scratch.read("a.md") == "new");
  const auto scanner = hold_for_a_moment(scratch, "a.md");
  CHECK_FALSE(disk.remove(scratch.at("a.md"), FileKind::file));
  CHECK(disk.list(*scratch.folder).value.empty());
}

TEST_CASE("one that stays held is reported, and nothing is lost") {
  const Scratch scratch;
  scratch.write("a.md", "old");
  scratch.write("b.md", "new");
  const platform::Handle held = hold(scratch, "a.md");
  CHECK(scratch.disk->rename(scratch.at("b.md"), scratch.at("a.md"), RenameMode::replace) ==
        platform::kInUse);
  CHECK(scratch.read("a.md") == "old");
  CHECK(scratch.read("b.md") == "new");
}

TEST_CASE("a folder's lock lasts as long as its handle") {
  const Scratch scratch;
  const auto opened = [&] {
    return scratch.disk->open(*scratch.folder, ".", OpenMode::folder).value;
  };
  platform::Handle first = opened();
  CHECK_FALSE(scratch.disk->try_lock(first));
  CHECK(scratch.disk->try_lock(opened()) == failure::busy);
  CHECK(scratch.disk->try_lock(opened()) == failure::busy);
  first = {};
  CHECK_FALSE(scratch.disk->try_lock(opened()));
}

TEST_CASE("events name the folder and the name, even once the thread that asked has ended") {
  const Scratch scratch;
  std::unique_ptr<platform::FolderEvents> events;
  std::jthread([&] { events = platform::make_native_events(scratch.location); }).join();
  REQUIRE(events != nullptr);
  const auto top = events->watch(scratch.location);
  REQUIRE(top.has_value());
  CHECK(events->watch(scratch.location) == top);

  const platform::Bell bell;
  // Whether `name` was heard of before events were lost.
  const auto hears = [&](platform::FolderEvents::WatchId folder, const std::string& name) {
    for (int round = 0; round < 600; ++round) {
      bool is_heard = false;
      const auto note = [&](auto watch, std::string_view said, bool /*is_folder*/) {
        is_heard = is_heard || (watch == folder && said == name);
      };
      if (!events->read(note)) return false;
      if (is_heard) return true;
      events->wait(bell, 100ms);
    }
    FAIL("no event came for ", name);
    return false;
  };
  // Wine cancels the request with its thread, which must then be told as a loss.
  scratch.write("First.md", "a");
  CHECK((hears(*top, "First.md") || is_wine()));
  scratch.write("Büro.md", "a");
  CHECK(hears(*top, "Büro.md"));
  REQUIRE_FALSE(scratch.disk->make_folder(scratch.at("Sub"), 0777));
  CHECK(hears(*top, "Sub"));
  const auto below = events->watch(scratch.location + "/Sub");
  scratch.write("Sub/b.md", "b");
  CHECK(hears(*below, "b.md"));
  scratch.write("NOTES~1.MD", "may be a short name");
  CHECK_FALSE(hears(*top, "NOTES~1.MD"));
}

// Wine has none of what follows.

TEST_CASE("a stand-in takes the creation time" * doctest::skip(is_wine())) {
  const Scratch scratch;
  platform::Disk& disk = *scratch.disk;
  const auto note = disk.open(*scratch.folder, "a.md", OpenMode::create).value;
  const FILETIME long_ago{0, 30'000'000};
  REQUIRE(::SetFileTime(platform::raw(note), &long_ago, nullptr, nullptr));
  const auto stand_in = disk.open(*scratch.folder, "b.md", OpenMode::create).value;
  REQUIRE(disk.info(stand_in).value.created_ns != disk.info(note).value.created_ns);
  CHECK_FALSE(disk.copy_attributes(note, stand_in));
  CHECK(disk.info(stand_in).value.created_ns == disk.info(note).value.created_ns);
}

TEST_CASE("a folder keeps an attribute" * doctest::skip(is_wine())) {
  const Scratch scratch;
  CHECK(scratch.disk->attribute(*scratch.folder, "user.x").error == failure::missing);
  CHECK_FALSE(scratch.disk->set_attribute(*scratch.folder, "user.x", "value"));
  CHECK(scratch.disk->attribute(*scratch.folder, "user.x").value == "value");
  CHECK_FALSE(scratch.disk->remove_attribute(*scratch.folder, "user.x"));
  CHECK(scratch.disk->attribute(*scratch.folder, "user.x").error == failure::missing);
}

TEST_CASE("a file is replaced while another reads it" * doctest::skip(is_wine())) {
  const Scratch scratch;
  scratch.write("a.md", "old");
  scratch.write("b.md", "new");
  const auto reader = scratch.disk->open(*scratch.folder, "a.md", OpenMode::read);
  CHECK_FALSE(scratch.disk->rename(scratch.at("b.md"), scratch.at("a.md"), RenameMode::replace));
  CHECK(scratch.read("a.md") == "new");
}

TEST_CASE("a junction is a link, and is never followed" * doctest::skip(is_wine())) {
  const Scratch scratch;
  const Scratch outside;
  outside.write("secret.md", "secret");
  const std::string script = "New-Item -ItemType Junction -Path $env:FROM -Target $env:TO";
  REQUIRE(
      platform::run_child({.program = platform::find_program("powershell").value(),
                           .arguments = {"-NoProfile", "-Command", script},
                           .variables = {"FROM=" + platform::shown_path(scratch.location) + "/out",
                                         "TO=" + platform::shown_path(outside.location)}})
          .value.succeeded());
  platform::Disk& disk = *scratch.disk;
  CHECK(disk.list(*scratch.folder).value ==
        std::vector<platform::FolderEntry>{{"out", FileKind::link}});
  CHECK(disk.info_at(scratch.at("out")).value.kind == FileKind::link);
  CHECK(disk.link_target(scratch.at("out")).value == outside.location);
  CHECK(disk.open(*scratch.folder, "out/secret.md", OpenMode::read).error == failure::is_link);
  CHECK_FALSE(disk.remove(scratch.at("out"), FileKind::file));
  CHECK(outside.read("secret.md") == "secret");
}

}  // namespace
}  // namespace vc::testing
