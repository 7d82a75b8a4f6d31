#include <doctest/doctest.h>

#include <string>

#include "notes/index/indexed_lists.h"
#include "notes/parse/inline_fields.h"
#include "notes/parse/note.h"
#include "tests/notes/index/indexed_vault.h"

namespace vc::notes {
namespace {

TEST_CASE("inline fields are found with their keys' bytes") {
  const struct {
    std::string why, text, fields;
  } cases[] = {
      {"a whole line", "Due Date:: soon \n", "Due Date=soon;"},
      {"without a value", "a::\r\nb:: 1\r\n", "a=;b=1;"},
      {"after a BOM", "\xEF\xBB\xBFключ:: 1", "ключ=1;"},
      {"markup is not in the key", "> **Role**:: editor\n", "Role=editor;"},
      {"other punctuation makes no field", "Cost (net):: 5\nWhat's it:: x\n:: y\n", ""},
      {"brackets of both kinds", "x [a:: 1] and (b :: [c] d).\n", "a=1;b=[c] d;"},
      {"brackets are balanced", "[who:: [[Kim]]] [open:: [x]\n", "who=[[Kim]];"},
      {"brackets win over the line", "a:: [b:: 1]\n", "b=1;"},
      {"a field in a field is its value", "[a:: (b:: 1)]\n", "a=(b:: 1);"},
      {"an escaped bracket", "[a:: x\\]y]\n", "a=x\\]y;"},
      {"an emoji key", "[🎅:: 1]\n", "🎅=1;"},
      {"a list item", "1. a:: 1\n", "a=1 item;"},
      {"a task needs brackets", "- [ ] a:: 1\n- [x] do [b:: 2]\n", "b=2 task;"},
      {"code is marked", "```\nstd::sort\n```\n", "std=sort code;"},
      {"in a span too", "`std::sort`\n", "std=sort` code;"},
      {"a lone CR ends a line", "a:: 1\rb:: 2", "a=1;b=2;"},
      {"frontmatter has none", "---\na: b::c\n---\n", ""},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    std::string found;
    for (const InlineField& field : inline_fields(Note::scan(row.text))) {
      found +=
          fmt::format("{}={}{}{}{};", field.key.of(row.text), field.value.of(row.text),
                      field.owner == FieldOwner::list_item ? " item" : "",
                      field.owner == FieldOwner::task ? " task" : "", field.in_code ? " code" : "");
    }
    CHECK(found == row.fields);
  }
}

TEST_CASE("an inline field's key can be replaced only by one that reads back") {
  CHECK(can_write_field_key({.bracketed = false}, "due date"));
  CHECK_FALSE(can_write_field_key({.bracketed = false}, "what?"));
  CHECK(can_write_field_key({.bracketed = true}, "what?"));
  CHECK_FALSE(can_write_field_key({.bracketed = true}, "cost (net)"));
  CHECK_FALSE(can_write_field_key({.bracketed = true}, "a::b"));
}

TEST_CASE("the index keeps list items and inline fields") {
  testing::IndexedVault vault(testing::Files{
      {"A.md",
       "- top [n:: 1]\r\n\t- [✓] sub ^id\r\n\t\t12. deep\r\n\t- [ ] next [t:: 2]\r\n\r\nk:: v\r\n"
       "# Head\r\n> * [x] one\r\n>   two\r\n\r\n-\r\n"}});
  const IndexView view = vault.view();
  std::string items;
  for (const IndexedListItem& item : list_items_of(*view.find("A.md"))) {
    items += fmt::format("{}|{}|{}|{}|{}|{}|{};", item.line, item.marker, item.mark, item.text,
                         item.heading, item.block_id, item.parent ? int(*item.parent) : -1);
  }
  CHECK(items ==
        "1|-||top [n:: 1]|||-1;2|-|✓|sub ^id||id|0;3|12.||deep|||1;4|-| |next [t:: 2]|||0;"
        "8|*|x|one\ntwo|Head||-1;11|-|||Head||-1;");
  std::string fields;
  for (const IndexedField& field : inline_fields_of(*view.find("A.md"))) {
    fields += fmt::format("{}={};", field.key, field.value);
  }
  CHECK(fields == "k=v;n=1;");
  CHECK(has_inline_field(*view.find("A.md"), "K"));
  CHECK(has_inline_field(*view.find("A.md"), "t"));
  CHECK_FALSE(has_inline_field(*view.find("A.md"), "top"));
}

}  // namespace
}  // namespace vc::notes
