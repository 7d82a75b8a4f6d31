#include "base/json.h"
#include "notes/edit/tags.h"
#include "notes/yaml/edit.h"
#include "notes/yaml/properties.h"
#include "tests/notes/editing/note_samples.h"
#include "tests/support/results.h"

namespace vc::notes {
namespace {

using namespace testing;

std::string fenced(const std::string& yaml) {
  return yaml.starts_with('!') ? yaml : "---\n" + yaml + "\n---\nBody\n";
}

TEST_CASE("setting a property") {
  const struct {
    std::string why, before, value, after;
  } rows[] = {
      {"an equal value keeps its spelling", "k: 01.50", "1.5", "k: 01.50"},
      {"the comment stays", "k: a  # c\nzip: 01234", R"("b")", "k: b  # c\nzip: 01234"},
      {"single quotes stay", "k: 'a'", R"("it's")", "k: 'it''s'"},
      {"double quotes stay", "k: \"a\"", R"("b")", "k: \"b\""},
      {"unless the type changes", "k: \"a\"", "1", "k: 1"},
      {"text that looks like a number", "k: a", R"("01234")", "k: \"01234\""},
      {"a date stays plain", "k: a", R"("2025-02-03")", "k: 2025-02-03"},
      {"a line break cannot start a key", "k: 'a'", R"("b\n---\nc: d")", R"(k: "b\n---\nc: d")"},
      {"an empty value", "k: \nz: 1", "true", "k: true\nz: 1"},
      {"an empty value with a comment", "k: # c", "[1]", "k: # c\n  - 1"},
      {"a folded plain value", "k: a\n  b\nz: 1", R"("c")", "k: c\nz: 1"},
      {"a literal block stays one", "k: | # c\n    a\n    b\nz: 1", R"("c\n\nd\n")",
       "k: | # c\n    c\n\n    d\nz: 1"},
      {"a block becomes a number", "k: >-\n  a\nz: 1", "2", "k: 2\nz: 1"},
      {"a scalar becomes a list", "k: a # c\nz: 1", R"(["a","b"])", "k: # c\n  - a\n  - b\nz: 1"},
      {"a list becomes a scalar", "k: # c\n  - a\n  - b\nz: 1", R"("d")", "k: d # c\nz: 1"},
      {"a list is emptied", "k:\n- a", "[]", "k: []"},
      {"items that stay keep their bytes", "k:\n- 'a' # 1\n- b\n# 3\n- 007", R"(["x","a",7,"y"])",
       "k:\n- x\n- 'a' # 1\n# 3\n- 007\n- y"},
      {"a flow list", "k: [a,  'b', c]", R"(["b","c","d, e"])", "k: ['b', c, \"d, e\"]"},
      {"an empty flow list", "k: []", R"(["a"])", "k: [a]"},
      {"a flow list over lines", "k: [\n  a,\n  b,\n]", R"(["a","b","c"])",
       "k: [\n  a,\n  b,\n  c,\n]"},
      {"a comment in a flow list", "k: [\n  a, # 1\n  b\n]", R"(["a"])", "k: [\n  a, # 1\n]"},
      {"a nested map", "k:\n    a: '1' # c\n    b: 2\n    c: 3", R"({"c":4,"a":"1","d":[5]})",
       "k:\n    a: '1' # c\n    c: 4\n    d:\n      - 5"},
      {"maps in a list", "k:\n  - a: 1\n    b: 02", R"([{"a":3,"b":2},{"a":4,"b":[5]}])",
       "k:\n  - a: 3\n    b: 02\n  - a: 4\n    b:\n      - 5"},
      {"a new key goes above the fence", "a: 1\n# c\n", R"({"b":null,"1":[]})",
       "a: 1\n# c\n\nk:\n  b: null\n  \"1\": []"},
      {"in an indented block", "  a: 1", "2", "  a: 1\n  k: 2"},
      {"before an end marker", "a: 1\n...", "2", "a: 1\nk: 2\n..."},
      {"JSON stays JSON", "{\n  \"a\": 1\n}", R"(["b"])", "{\n  \"a\": 1,\n  \"k\": [\"b\"]\n}"},
      {"an explicit type gives way", "k: !!str 1", "2", "k: 2"},
      {"an alias is replaced", "a: &x [1]\nk: *x", "2", "a: &x [1]\nk: 2"},
      {"an anchor in use is refused", "k: &x 1\nb: *x", "2", "!patch_rejected"},
      {"broken YAML is refused", "a: [", "2", "!frontmatter_invalid"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.why);
    check_edit_in_every_dress(fenced(row.before), fenced(row.after), [&](const Note& note) {
      return set_property(note, "k", Json::parse(row.value));
    });
  }
}

TEST_CASE("deleting a property") {
  const struct {
    std::string why, before, after;
  } rows[] = {
      {"with its lines", fenced("# 1\nk: |\n  a\n\n  b\n# 2\nz: 1"), fenced("# 1\n# 2\nz: 1")},
      {"an absent key", fenced("z: 1"), fenced("z: 1")},
      {"from JSON", fenced("{\"a\": 1, \"k\": [2]}"), fenced("{\"a\": 1}")},
      {"the last key takes the block", "---\n\nk: 1\n---\n\n \n  Body\n", "  Body\n"},
      {"unless a comment remains", fenced("k: 1\n# c"), fenced("# c")},
      {"or the body would become properties", "---\nk: 1\n---\n---\nb: 2\n---\n",
       "---\n---\n---\nb: 2\n---\n"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.why);
    check_edit_in_every_dress(row.before, row.after,
                              [](const Note& note) { return delete_property(note, "k"); });
  }
}

TEST_CASE("renaming a property") {
  const auto rename = [](const Note& note) { return rename_property(note, "k", "a: b"); };
  check_edit_in_every_dress(fenced("k:  [1] # c\nz: k"), fenced("\"a: b\":  [1] # c\nz: k"),
                            rename);
  check_edit_in_every_dress(fenced("'k': 1"), fenced("'a: b': 1"), rename);
  check_edit_in_every_dress(fenced("k: 1\n'a: b': 2"), "!destination_exists", rename);
}

TEST_CASE("editing the items of a list") {
  const auto edit = [](const ListEdit& change) {
    return [change](const Note& note) { return edit_property_list(note, "k", change); };
  };
  check_edit_in_every_dress(fenced("k:\n  - a # 1\n  - 'b' # 2"), fenced("k:\n  - 'c' # 2\n  - d"),
                            edit({{{1, "c"}}, {0}, {"d"}}));
  check_edit_in_every_dress(fenced("k: [a, b, c, d]"), fenced("k: [b, e]"),
                            edit({{}, {0, 2, 3}, {"e"}}));
  check_edit_in_every_dress(fenced("k: a"), fenced("k: b"), edit({{{0, "b"}}, {}, {}}));
  check_edit_in_every_dress(fenced("k: [a]\nz: 1"), fenced("z: 1"), edit({{}, {0}, {}}));
}

std::string random_yaml_string(Random& random) {
  static const std::vector<std::string> pieces = {"a",      "b",      " ",
                                                  "1",      ".",      "-",
                                                  "---",    "null",   "true",
                                                  "é",      "😀",     "\n",
                                                  "\r",     "\t",     ":",
                                                  ": ",     " #",     "#",
                                                  "'",      "\"",     "\\",
                                                  "[",      "]",      "{",
                                                  "}",      ",",      "&",
                                                  "*",      "!",      "|",
                                                  ">",      "?",      "%",
                                                  "@",      "~",      "\u0085",
                                                  "\u2028", "\uFEFF", std::string(1, '\0')};
  return random_text(random, pieces, 4);
}

Json random_property_value(Random& random, int depth) {
  const std::vector<Json> simple = {nullptr, true, 0, -7, 1.5, 1e30, "a", "b"};
  const std::size_t kind = random.below(depth > 0 ? 4 : 2);
  if (kind < 2) return kind == 0 ? random.pick(simple) : Json(random_yaml_string(random));
  Json value = kind == 2 ? Json::array() : Json::object();
  for (std::size_t count = random.below(4); count > 0; --count) {
    Json child = random_property_value(random, depth - 1);
    if (kind == 2) {
      value.push_back(child);
    } else {
      value[random.one_in(2) ? "a" : random_yaml_string(random)] = child;
    }
  }
  return value;
}

TEST_CASE("a property that is set reads back, and no byte outside its entry changes") {
  const std::vector<std::string> entries = {"k:\n",
                                            "k: a\n",
                                            "k: 'a' # c\n",
                                            "k: \"a\n  b\"\n",
                                            "k:\n  a\n",
                                            "k: |\n  a\n",
                                            "k: >+\n  a\n",
                                            "k: [a, b]\n",
                                            "k: {a: 1, b}\n",
                                            "k:\n- a\n- b # c\n",
                                            "k:\n    - a: 1\n      b: 2\n    -\n",
                                            "k:\n  a:\n    - - 1\n  b: [\n   2]\n",
                                            "\"k\" : &x !!str 1\n",
                                            "? k\n: a\n"};
  const std::string head = "---\n# c\nzip: 01234\n";
  const std::string tail = "# d\nlast: 'x'\n---\nBody\n";
  Random random(3);
  for (int round = 0; round < 1'500; ++round) {
    std::string text = head + random.pick(entries) + tail;
    for (int step = 0; step < 3; ++step) {
      const Json value = random_property_value(random, 3);
      CAPTURE(text);
      CAPTURE(dump_json(value));
      text = spliced(text, must(set_property(Note::scan(text), "k", value)));
      const Json read = yaml_to_json(*must(Properties::read(text)).find("k"));
      REQUIRE(nlohmann::json::parse(dump_json(read)) == nlohmann::json::parse(dump_json(value)));
      REQUIRE(text.starts_with(head));
      REQUIRE(text.ends_with(tail));
    }
  }
}

TEST_CASE("a new key of any name reads back, and deleting it restores the note") {
  const std::vector<std::string> notes = {
      "Body\n", "", fenced("z: 1 # c"), fenced("{z: 1}"), fenced("{\"z\": 1}"), "---\r\nz:\r\n---"};
  Random random(4);
  for (int round = 0; round < 1'500; ++round) {
    const std::string& before = random.pick(notes);
    const std::string key = random_yaml_string(random);
    const Json value = random_property_value(random, 2);
    CAPTURE(before);
    CAPTURE(dump_json(Json{{key, value}}));
    const std::string after = spliced(before, must(set_property(Note::scan(before), key, value)));
    REQUIRE(yaml_to_json(*must(Properties::read(after)).find(key)) == value);
    REQUIRE(spliced(after, must(delete_property(Note::scan(after), key))) == before);
  }
}

TEST_CASE("adding a new tag to a list and removing it restores the note") {
  const std::vector<std::string> items = {"a", "'b'", "\"#c\"", "2025", "d/e", "读", "null"};
  const std::vector<std::string> names = {"new", "true", "1e3", "-", "é/ü", "🌱"};
  const struct {
    std::string open, between, close;
  } styles[] = {{" [", ", ", "]"},           {" [ ", ",", " ] # c"},
                {" [\n  ", ",\n  ", ",\n]"}, {" [\n  ", ", # c\n  ", " # d\n ]"},
                {"\n- ", "\n- ", ""},        {" # c\n    - ", " # d\n\n    -   ", " # e"}};
  Random random(5);
  for (int round = 0; round < 1'000; ++round) {
    const auto& style = random.pick(styles);
    std::string yaml = "zip: 01234\ntags:" + style.open + random.pick(items);
    for (std::size_t more = random.below(3); more > 0; --more)
      yaml += style.between + random.pick(items);
    std::string before = fenced(yaml + style.close + (random.one_in(2) ? "\n# f\nz: 1" : ""));
    if (random.one_in(2)) before = replace_all(before, "\n", "\r\n");
    const std::vector<std::string> tags = {random.pick(names)};
    CAPTURE(before);
    const std::string after =
        spliced(before, must(add_tags(Note::scan(before), tags, TagLocation::frontmatter)).splices);
    REQUIRE(must(Properties::read(after)).tags().back() == tags[0]);
    REQUIRE(spliced(after,
                    must(remove_tags(Note::scan(after), tags, TagLocation::frontmatter)).splices) ==
            before);
  }
}

}  // namespace
}  // namespace vc::notes
