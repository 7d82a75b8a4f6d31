#include "platform/reported_changes.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

namespace vc::platform {
namespace {

std::string taken_changes(ReportedChanges& changes) {
  std::string heard;
  const bool is_complete =
      changes.take([&](FolderEvents::WatchId watch, std::string_view name, bool is_folder) {
        heard += fmt::format("{}:{}{} ", static_cast<int>(watch), name, is_folder ? "/" : "");
      });
  return heard + (is_complete ? "complete" : "lost");
}

TEST_CASE("reported paths become events of the folders that are watched") {
  ReportedChanges changes("/v");
  const auto root = changes.watch("/v");
  const auto composed = changes.watch("/v/Caf\u00e9");
  CHECK(changes.watch("/v") == root);

  SUBCASE("once each, and in any spelling of the folder") {
    changes.report("/v/a", true);
    changes.report("/v/a", false);
    changes.report("/V/cafe\u0301/b.md", false);
    changes.report("/v/.git/index", false);
    CHECK(taken_changes(changes) == "0:a/ 1:b.md complete");
  }
  SUBCASE("not after the watch has ended") {
    changes.unwatch(composed);
    changes.report("/v/Caf\u00e9/b.md", false);
    CHECK(taken_changes(changes) == "complete");
  }
  SUBCASE("a rename that changes only the case asks for a listing") {
    changes.report("/v/a.md", false);
    changes.report("/v/A.md", false);
    CHECK(taken_changes(changes) == "0:a.md lost");
  }
  SUBCASE("so do two folders that differ only in case") {
    CHECK(changes.watch("/v/caf\u00e9") != composed);
    changes.report("/v/caf\u00e9/b.md", false);
    CHECK(taken_changes(changes) == "1:b.md lost");
  }
  SUBCASE("so does a path that is not under the root") {
    changes.report("/System/Volumes/Data/v/a.md", false);
    CHECK(taken_changes(changes) == "lost");
  }
  SUBCASE("a loss is told once") {
    changes.report_loss();
    CHECK(taken_changes(changes) == "lost");
  }
  CHECK(taken_changes(changes) == "complete");
}

}  // namespace
}  // namespace vc::platform
