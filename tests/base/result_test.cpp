#include "base/result.h"

#include <doctest/doctest.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace vc {
namespace {

using SharedResult = Result<std::shared_ptr<int>>;

Error missing_note() {
  return Error(Errc::note_missing, "No note.", "List them.").with("path", "a.md");
}

TEST_CASE("a result owns its value through copies, moves and a change of side") {
  const auto value = std::make_shared<int>(7);
  {
    SharedResult held = value;
    SharedResult copy = held;
    CHECK(value.use_count() == 3);
    const SharedResult moved = std::move(copy);
    CHECK(value.use_count() == 3);

    held = missing_note();
    CHECK(value.use_count() == 2);
    CHECK(SharedResult(held).error().detail("path") != nullptr);

    held = moved;
    CHECK(**held == 7);
    CHECK(value.use_count() == 3);
  }
  CHECK(value.use_count() == 1);
}

TEST_CASE("a result may hold what cannot be copied") {
  Result<std::unique_ptr<int>> held = missing_note();
  held = std::make_unique<int>(7);
  CHECK(*std::move(held).value_or(nullptr) == 7);
}

TEST_CASE("asking a result for the side that it lacks throws") {
  CHECK_THROWS_AS(static_cast<void>(*Result<std::string>(missing_note())), std::logic_error);
  CHECK_THROWS_AS(static_cast<void>(Result<std::string>("text").error()), std::logic_error);
}

}  // namespace
}  // namespace vc
