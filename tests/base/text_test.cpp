#include <doctest/doctest.h>

#include <stdexcept>

#include "base/hash.h"
#include "base/text/codec.h"
#include "base/text/nearest.h"
#include "base/text/paths.h"
#include "base/text/splice.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "base/time.h"
#include "tests/support/random.h"
#include "tests/support/results.h"

namespace vc {
namespace {

TEST_CASE("splices apply in any order and never overlap") {
  CHECK(spliced("abcdef", {{{4, 5}, "E"}, {{0, 1}, ""}, {{4, 4}, "1"}, {{4, 4}, "2"}}) ==
        "bcd12Ef");
  CHECK_THROWS_AS(spliced("abc", {{{0, 2}, ""}, {{1, 3}, ""}}), std::logic_error);
  CHECK_THROWS_AS(spliced("abc", {{{2, 4}, ""}}), std::logic_error);
}

TEST_CASE("splitting text") {
  CHECK(join(split("a,,b", ","), "|") == "a||b");
  CHECK(join(split_words(" a \t b\n"), "|") == "a|b");
  CHECK(join(split_lines("a\r\n\nb"), "|") == "a\r\n|\n|b");
  CHECK(join(split_lines("\na\r\rb\r\n\r"), "|") == "\n|a\r|\r|b\r\n|\r");
  CHECK(parse_integer("-12") == -12);
  CHECK_FALSE(parse_integer("12x"));
}

TEST_CASE("the parts of a path") {
  CHECK(base_name("a.b/c.d.md") == "c.d");
  CHECK(extension("a.b/c").empty());
  CHECK(parent_folder("c.md").empty());
  CHECK(is_within("a/b", "a"));
  CHECK_FALSE(is_within("ab/c", "a"));
}

TEST_CASE("names fold by case and Unicode form") {
  CHECK(fold_case("CAFE\u0301") == "café");
  CHECK(fold_case("ΟΔΟΣ") == fold_case("οδος"));
  CHECK(fold_case("A\xE9") == "a\xE9");
  CHECK(fold_case("Straße") != fold_case("Strasse"));
}

TEST_CASE("invalid bytes count as one character each") {
  CHECK(to_valid_utf8("a\xE9\xF0\x9F!") == "a\uFFFD\uFFFD\uFFFD!");
  CHECK(is_valid_utf8("\uFFFD😀"));
  CHECK_FALSE(is_valid_utf8("\xED\xA0\x80"));
  CHECK(count_characters("é\xFF😀") == 3);
  CHECK(count_utf16_units("é\xFF😀") == 4);
  CHECK(first_characters("é😀x", 2) == "é😀");
  CHECK(decode_utf8_before("a😀", 5).size == 4);
}

TEST_CASE("UTF-16") {
  CHECK(from_utf16(to_utf16("é你😀")) == "é你😀");
}

TEST_CASE("quoted text stays on one line") {
  CHECK(quote("a\n\"b\"\x1B") == R"("a\n\"b\"\u001b")");
  CHECK(quote("é\u00A0b\u200B\xFF") == "\"é\\u00a0b\\u200b\uFFFD\"");
}

TEST_CASE("encodings give their bytes back") {
  CHECK(base64_encode("hi?>") == "aGk/Pg==");
  CHECK(base64url_encode("hi?>") == "aGk_Pg");
  CHECK_FALSE(base64_decode("aGk*"));
  CHECK_FALSE(base64_decode("aGk/P"));
  CHECK(percent_encode("a b/é", "/") == "a%20b/%C3%A9");
  CHECK(percent_decode("100%+%2x%41") == "100%+%2xA");
  testing::Random random(1);
  for (std::string bytes; bytes.size() < 200; bytes += static_cast<char>(random.below(256))) {
    CHECK(base64_decode(base64_encode(bytes)) == bytes);
    CHECK(base64_decode(base64url_encode(bytes)) == bytes);
    CHECK(percent_decode(percent_encode(bytes)) == bytes);
  }
}

TEST_CASE("digests match the published vectors") {
  CHECK(sha256_hex("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  CHECK(secrets_equal("a", "a"));
  CHECK_FALSE(secrets_equal("a", "ab"));
}

TEST_CASE("ISO times") {
  CHECK(iso_time(1'741'529'107'050) == "2025-03-09T14:05:07.050Z");
  CHECK(iso_time(-1) == "1969-12-31T23:59:59.999Z");
}

TEST_CASE("near names") {
  CHECK(edit_distance("Plna", "Plan", 2) == 1);
  CHECK(edit_distance("kitten", "sitting", 1) == 2);
  CHECK(did_you_mean(nearest_names("plan", {"Tools", "Plan for May", "Plant", "PLAN"})) ==
        R"( Did you mean: "PLAN", "Plant", "Plan for May"?)");
}

}  // namespace
}  // namespace vc
