#include "policy/consent.h"

#include <doctest/doctest.h>

#include <ostream>

namespace vc::policy {
namespace {

TEST_CASE("a consent token") {
  std::chrono::steady_clock::time_point now;
  ConsentLedger ledger([&] { return now; });
  const std::string token = ledger.issue("first", ConsentChannel::person, {"call", "files"});

  SUBCASE("works once") {
    now += ConsentLedger::kLifetime - std::chrono::seconds(1);
    const auto terms = ledger.redeem(token, "first", ConsentChannel::person);
    REQUIRE(terms);
    CHECK(terms->call_digest == "call");
    CHECK(terms->files_digest == "files");
    CHECK_FALSE(ledger.redeem(token, "first", ConsentChannel::person));
  }
  SUBCASE("expires") {
    now += ConsentLedger::kLifetime;
    CHECK_FALSE(ledger.redeem(token, "first", ConsentChannel::person));
  }
  SUBCASE("is no use altered, to another caller or to the agent, and they cannot spend it") {
    CHECK_FALSE(ledger.redeem(token + "0", "first", ConsentChannel::person));
    CHECK_FALSE(ledger.redeem(token, "second", ConsentChannel::person));
    CHECK_FALSE(ledger.redeem(token, "first", ConsentChannel::agent));
    CHECK(ledger.redeem(token, "first", ConsentChannel::person));
  }
}

}  // namespace
}  // namespace vc::policy
