#include <doctest/doctest.h>

#include "base/json.h"
#include "src/cli/setup/entries.h"

namespace vc::cli {
namespace {

struct EntryCase {
  std::string why, before, after;
  bool replaces = false;
};

void check_entry_case(decltype(&with_json_entry) with_entry, const EntryCase& row) {
  CAPTURE(row.why);
  const Json entry = {{"c", "x"}};
  const auto edited = with_entry(row.before, "s", "v", entry);
  REQUIRE(edited);
  CHECK(edited->text == row.after);
  CHECK(edited->replaces_entry == row.replaces);
  const auto again = with_entry(row.after, "s", "v", entry);
  REQUIRE(again);
  CHECK(again->text == row.after);
  CHECK_FALSE(again->replaces_entry);
}

TEST_CASE("a client's JSON gains an entry and keeps every other byte") {
  const EntryCase cases[] = {
      {"an empty file", "", "{\n  \"s\": {\n    \"v\": {\n      \"c\": \"x\"\n    }\n  }\n}\n"},
      {"only a comment", "// a",
       "// a\n{\n  \"s\": {\n    \"v\": {\n      \"c\": \"x\"\n    }\n  }\n}\n"},
      {"a BOM, CRLF and tabs", "\xEF\xBB\xBF{\r\n\t\"n\": 1.0\r\n}",
       "\xEF\xBB\xBF{\r\n\t\"s\": {\r\n\t\t\"v\": {\r\n\t\t\t\"c\": \"x\"\r\n\t\t}\r\n\t},\r\n"
       "\t\"n\": 1.0\r\n}"},
      {"no servers yet", "{\n \"s\": {}\n}",
       "{\n \"s\": {\n  \"v\": {\n   \"c\": \"x\"\n  }\n }\n}"},
      {"comments, trailing commas, and signs in strings",
       "{\n \"s\": {\n  // \"v\": {},\n  \"u\": \"h://\\\",}\", /* } */\n },\n}",
       "{\n \"s\": {\n  \"v\": {\n   \"c\": \"x\"\n  },\n  // \"v\": {},\n"
       "  \"u\": \"h://\\\",}\", /* } */\n },\n}"},
      {"another entry of that name",
       "{\n \"p\": {\"s\": {\"v\": 1}},\n \"s\": {\n  \"v\": {}\n }\n}",
       "{\n \"p\": {\"s\": {\"v\": 1}},\n \"s\": {\n  \"v\": {\n   \"c\": \"x\"\n  }\n }\n}", true},
      {"the same entry, spelt otherwise", R"({"s":{"v":{"c":"\u0078"}}})",
       R"({"s":{"v":{"c":"\u0078"}}})"},
  };
  for (const EntryCase& row : cases) check_entry_case(with_json_entry, row);
  for (const char* broken : {"{", "[]", R"({"s": []})", "{} /* a", R"({"a": "\)", "\xFF\xFE{"}) {
    CAPTURE(broken);
    CHECK_FALSE(with_json_entry(broken, "s", "v", Json::object()));
  }
}

TEST_CASE("a client's TOML gains a table and keeps every other byte") {
  const EntryCase cases[] = {
      {"an empty file", "", "[s.v]\nc = \"x\"\n"},
      {"CRLF, and no last break", "a = 1\r\n# b", "a = 1\r\n# b\r\n\r\n[s.v]\r\nc = \"x\"\r\n"},
      {"headers inside values", "a = '''\n[s.v]\n''''\nb = [\n[\"]\\\"\"], # ]\n]\n",
       "a = '''\n[s.v]\n''''\nb = [\n[\"]\\\"\"], # ]\n]\n\n[s.v]\nc = \"x\"\n"},
      {"an old table and those below it",
       "[ s . \"v\" ]\nc = [\n1]\n\n# next\n[s.vv]\nd = 1\n[s.v.env]\nE = '1'\n",
       "[s.v]\nc = \"x\"\n\n# next\n[s.vv]\nd = 1\n", true},
      {"an old entry on one line", "[s]\nv = { c = 1 }\nw.c = 2\n",
       "[s]\nw.c = 2\n\n[s.v]\nc = \"x\"\n", true},
  };
  for (const EntryCase& row : cases) check_entry_case(with_toml_entry, row);
  for (const char* broken : {"s = {}", "a = [", "a = \"b\n\"", "[a", "words", "a = \"\\"}) {
    CAPTURE(broken);
    CHECK_FALSE(with_toml_entry(broken, "s", "v", Json::object()));
  }
}

}  // namespace
}  // namespace vc::cli
