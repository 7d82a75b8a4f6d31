#include "vault/cache/cache.h"

#include <doctest/doctest.h>

#include "tests/support/results.h"
#include "tests/vault/fault_disk.h"
#include "tests/vault/test_vault.h"

namespace vc::testing {
namespace {

TEST_CASE("a section gives back only what was written in the same format, before any purge") {
  const TempFolder cache;
  const TestVault vault({{"A.md", "a"}, {"B.md", "b"}}, {.cache_dir = cache.path()});
  const vault::CacheSection section = vault->cache().section("words");
  REQUIRE(section.write("name", "1", "bytes"));
  CHECK(section.read("name", "1").bytes == "bytes");
  CHECK_FALSE(section.read("name", "2"));
  CHECK_FALSE(vault->cache().section("other").read("name", "1"));

  must(vault.run({{"trash", "A.md"}}));
  CHECK_FALSE(section.is_purged());
  must(vault.run({{"erase", "B.md"}}));
  CHECK(section.is_purged());
  CHECK_FALSE(section.write("name", "1", "bytes"));
  CHECK(vault->cache().section("words").names().empty());
}

TEST_CASE("a full disk or a purge at any step of a write leaves no part of the file") {
  for (const bool is_purge : {false, true}) {
    bool struck = true;
    for (int step = 0; struck; ++step) {
      CAPTURE(is_purge);
      CAPTURE(step);
      const TestVault vault;
      const std::string cache = vault.home() / "cache";
      const auto disk =
          std::make_shared<FaultDisk>(platform::make_native_disk(), vault.home().path());
      const auto writer = vault.open_another({.disk = disk, .cache_dir = cache});
      const auto purger = vault.open_another({.cache_dir = cache});
      const vault::CacheSection section = writer->cache().section("words");

      int calls = 0;
      struck = false;
      disk->set_fault([&](const FaultDisk::Call& call) {
        if ((!is_purge && !call.needs_space) || calls++ != step) return platform::failure::none;
        struck = true;
        if (is_purge) purger->cache().purge();
        return is_purge ? platform::failure::none : platform::failure::no_space;
      });
      const bool is_written = section.write("name", "1", "secret");
      disk->set_fault({});
      CHECK((struck || (is_written && step > 2)));
      CHECK((show(read_tree(cache)).find("secret") == std::string::npos) == struck);
    }
  }
}

}  // namespace
}  // namespace vc::testing
