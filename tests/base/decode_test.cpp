#include "base/text/decode.h"

#include <doctest/doctest.h>

namespace vc {
namespace {

using namespace std::string_literals;

TEST_CASE("bytes are decoded, and encode back to themselves") {
  const struct {
    std::string why, bytes, favoured, text;
  } cases[] = {
      {"UTF-16, little-endian", "\xFF\xFEh\0i\0"s, "", "hi"},
      {"UTF-16, big-endian", "\xFE\xFF\0h"s, "", "h"},
      {"one Western word", "M\xFCller", "", "Müller"},
      {"French is not taken for Czech", "# Caf\xE9\n\nna\xEFve cr\xE8me\n", "",
       "# Café\n\nnaïve crème\n"},
      {"what Latin-1 lacks", "\x93Hi\x94 \x96 5 \x80", "", "“Hi” – 5 €"},
      {"a short Chinese note, where that is favoured", "\xD6\xD0\xCE\xC4", "GB18030", "中文"},
      {"a favoured encoding that does not fit", "caf\xE9 cr\xE8 x", "GB18030", "café crè x"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    const std::optional<DecodedText> decoded = decode_text(row.bytes, row.favoured);
    REQUIRE(decoded);
    CHECK(decoded->text == row.text);
    CHECK(encode_text(decoded->text, decoded->encoding) == row.bytes);
  }
}

TEST_CASE("a sentence is enough to tell its encoding") {
  const std::pair<std::string, std::string> cases[] = {
      {"GB18030", "# 会议记录\n今天我们讨论了项目的进度，[[计划]] 需要更新。"},
      {"Shift_JIS", "これは日本語のメモです。今日は晴れ。"},
      {"windows-1251", "Привет, это заметка о книгах и о людях, которые их пишут"},
  };
  for (const auto& [encoding, text] : cases) {
    CHECK(decode_text(encode_text(text, encoding).value()).value().text == text);
  }
}

TEST_CASE("valid UTF-8 is never guessed at, even beside a stray byte") {
  CHECK_FALSE(decode_text("hi"));
  CHECK_FALSE(decode_text("h\0i\0é"s));
  CHECK(decode_text("[[Café]] isn\x92t 中 \xE2\x80").value().text == "[[Café]] isn’t 中 â€");
}

TEST_CASE("a character that an encoding lacks is not replaced") {
  CHECK_FALSE(encode_text("中", kWindows1252));
}

}  // namespace
}  // namespace vc
