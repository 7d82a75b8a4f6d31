#include "notes/files/note_file.h"

#include "tests/notes/index/indexed_vault.h"

namespace vc::notes {
namespace {

using namespace testing;
using namespace std::string_literals;

template <typename Text>
std::string text_or_reason(const Result<Text>& result) {
  return result ? std::string(*result) : "!" + outcome(result);
}

TEST_CASE("a note's file, in each encoding") {
  const struct {
    std::string why, bytes, readable;
    bool has_notice;
    std::string with_ascii, with_accent;  // after "x" or "é" is put first
  } rows[] = {{"UTF-8", "café\r\n", "café\r\n", false, "xcafé\r\n", "écafé\r\n"},
              {"empty", "", "", false, "x", "é"},
              {"a stray NUL", "a\0b"s, "a\0b"s, false, "xa\0b"s, "éa\0b"s},
              {"Windows-1252", "caf\xE9 \x80", "café €", true, "xcaf\xE9 \x80", "!not_utf8"},
              {"UTF-16, little end first", "\xFF\xFE\xE9\0"s, "é", true, "!not_utf8", "!not_utf8"},
              {"UTF-16, big end first", "\xFE\xFF\0\xE9"s, "é", true, "!not_utf8", "!not_utf8"},
              {"UTF-16 without its mark", "a\0b\0"s, "!not_utf8", false, "!not_utf8", "!not_utf8"},
              {"a picture", "\x89PNG\0"s, "!not_utf8", false, "!not_utf8", "!not_utf8"},
              {"a PDF", "%PDF-1.4\n\xE2\xE3", "!not_utf8", false, "!not_utf8", "!not_utf8"}};
  for (const auto& row : rows) {
    CAPTURE(row.why);
    const IndexedVault stored(Files{{"N.md", row.bytes}});
    const vault::VaultReader& files = stored.vault->reader();
    const NoteFile file = must(NoteFile::read(files, must(files.gate().for_read("N.md"))));
    const auto with_first = [&](const std::string& added) {
      const auto text = file.editable_text();
      return text ? text_or_reason(file.edited({{{0, 0}, added}})) : text_or_reason(text);
    };
    CHECK(file.bytes() == row.bytes);
    CHECK(text_or_reason(file.readable_text()) == row.readable);
    CHECK(file.encoding_notice().has_value() == row.has_notice);
    CHECK(with_first("x") == row.with_ascii);
    CHECK(with_first("é") == row.with_accent);
  }
}

}  // namespace
}  // namespace vc::notes
