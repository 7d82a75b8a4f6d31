#include "base/json.h"
#include "notes/parse/yaml/readers.h"
#include "notes/yaml/properties.h"
#include "tests/notes/editing/note_samples.h"
#include "tests/support/results.h"

namespace vc::notes {
namespace {

using namespace testing;

std::string yaml_as_json(const std::string& yaml) {
  const auto properties = Properties::read("---\n" + yaml + "---\n");
  return properties ? dump_json(properties->to_json()) : "!" + outcome(properties);
}

TEST_CASE("reading properties") {
  const struct {
    std::string why, yaml, json;
  } rows[] = {
      {"nothing", "\n# only a comment\n", "{}"},
      {"the core schema", "a: no\nb: 09:30\nc: 2025-02-03\nd: True\ne: ~\nf:\ng: 1_000\n",
       R"({"a":"no","b":"09:30","c":"2025-02-03","d":true,"e":null,"f":null,"g":"1_000"})"},
      {"numbers", "a: [01234, -1.50, +7, 0x1F, 0o17, 1e3, .5, .inf, 1.2.3]\n",
       R"({"a":[1234,-1.5,7,31,15,1000.0,0.5,".inf","1.2.3"]})"},
      {"quotes", "a: '1 ''b'''\nc: \"\\t\\u00e9\\ud83d\\ude00\\_\\x41\"\n",
       "{\"a\":\"1 'b'\",\"c\":\"\\té😀\u00A0A\"}"},
      {"question marks", "a: [Why?, x ? y, /w?v=1]\n? b\n: c?\n",
       R"({"a":["Why?","x ? y","/w?v=1"],"b":"c?"})"},
      {"tabs on lines without a value", "a: b\n\t\nc: d\n\t# e\n", R"({"a":"b","c":"d"})"},
      {"folded lines", "a: b\n  c\n\n  d\ne: \"f\n  g\\\n  h\"\n", R"({"a":"b c\nd","e":"f gh"})"},
      {"block scalars", "a: |\n  b\n   # c\nd: >- # e\n  f\n  g\nh: |\n",
       R"({"a":"b\n # c\n","d":"f g","h":""})"},
      {"nesting", "a:\n- b: 1\n  c: {d: [], e}\n-\n- - f\n",
       R"({"a":[{"b":1,"c":{"d":[],"e":null}},null,["f"]]})"},
      {"odd keys", "\"a: b\": 1\n2: 3\nc d:\nnull: 4\n? e\n: 5\n读: 6\n",
       R"({"a: b":1,"2":3,"c d":null,"null":4,"e":5,"读":6})"},
      {"JSON", "{\n\t\"a\": [1, null],\n\t\"b\":\"\\ud83d\\ude00\"\n}\n",
       R"({"a":[1,null],"b":"😀"})"},
      {"anchors and tags", "a: &x [1]\nb: *x\nc: !!str 2\nd: &y\ne: 1\n",
       R"({"a":[1],"b":[1],"c":"2","d":null,"e":1})"},
      {"a template's variable", "a: {{date}}\n", R"({"a":{"{date}":null}})"},
      {"an indented block, and an end marker", "  a: 1\n  b: 2\n...\n", R"({"a":1,"b":2})"},
      {"an unclosed quote", "a: \"b\nc: 1\n", "!frontmatter_invalid"},
      {"an unclosed bracket", "a: [b\n", "!frontmatter_invalid"},
      {"a repeated key", "a: 1\nb: 2\n'a': 3\n", "!frontmatter_invalid"},
      {"a repeated nested key", "a:\n  b: 1\n  b: 2\n", "!frontmatter_invalid"},
      {"a colon in plain text", "a: b: c\n", "!frontmatter_invalid"},
      {"no space after the last colon", "a: 1\nb:c\n", "!frontmatter_invalid"},
      {"only an explicit key may lack one", "a: 1\n? b\n", R"({"a":1,"b":null})"},
      {"a list", "- a\n", "!frontmatter_invalid"},
      {"prose", "Just text\n", "!frontmatter_invalid"},
      {"text after the map", "  a: 1\nb: 2\n", "!frontmatter_invalid"},
      {"an alias within its anchor", "a: &x [*x]\n", "!frontmatter_invalid"},
      {"too deep", "a: " + std::string(70, '[') + std::string(70, ']') + "\n", "!limit_exceeded"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.why);
    CHECK(yaml_as_json(row.yaml) == row.json);
    CHECK(yaml_as_json(replace_all(row.yaml, "\n", "\r\n")) == row.json);
  }
}

TEST_CASE("tags and aliases among the properties") {
  const auto read = [](const std::string& yaml) {
    return must(Properties::read("---\n" + yaml + "\n---"));
  };
  CHECK(join(read("tags: [a, '#b/c', 2025, 'd e', null, a]").tags(), "|") == "a|b/c|a");
  CHECK(join(read("tags: one").tags(), "|") == "one");
  CHECK(read("tags: one, two").tags().empty());
  CHECK(read("tag: one").tags().empty());
  CHECK(join(read("aliases: one, two").aliases(), "|") == "one, two");
  CHECK(join(read("aliases: [a, 1984, ~]").aliases(), "|") == "a|1984");
}

TEST_CASE("a property link's path is found in the source, through its quoting") {
  const struct {
    std::string yaml, key, path, source;
  } rows[] = {
      {R"(a: "[[b#c|d]]")", "a", "b", "b"},
      {"a: ['x', '[[b''s]]']", "a.1", "b's", "b''s"},
      {R"y(a: {b: "[\u00e9](\u00e9%20f.md)"})y", "a.b", "é f.md", R"(\u00e9%20f.md)"},
      {"a: >-\n  [[b\n  c]]", "a", "b c", "b\n  c"},
      {"a: &x '[[b]]'\nc: *x\nd: see [[e]]\nf: [[g]]", "a", "b", "b"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.yaml);
    const std::string text = "---\n" + row.yaml + "\n---\n";
    const Properties properties = must(Properties::read(text));
    const std::vector<PropertyLink> links = properties.links(text);
    REQUIRE(links.size() == 1);
    CHECK(links[0].key == row.key);
    CHECK(links[0].path == row.path);
    CHECK(links[0].link.path.of(text) == row.source);
  }
}

std::string describe_yaml_tree(const YamlNode& node) {
  std::string text = "(" + std::to_string(static_cast<int>(node.kind)) + " " +
                     std::to_string(static_cast<int>(node.style)) + " " +
                     std::to_string(node.range.begin) + "-" + std::to_string(node.range.end) + " " +
                     node.text;
  for (const YamlNode& child : node.children) text += describe_yaml_tree(child);
  return text + ")";
}

TEST_CASE("where the simple reader answers, the full reader gives the same tree") {
  const std::vector<std::string> starts = {
      "a:", "b: ", "c d : ", "null: ", "é: ", "1: ", "- ", "  - ", "  -", "", "  ", "# "};
  const std::vector<std::string> pieces = {
      "a",  "b c", " ", "1",      "-2",    "null", "true", "读",   "'q'", "\"q\"", "\"\\n\"", "'",
      "\"", "[",   "]", "[a, b]", "[[x]]", ",",    ":",    " #",   "#",   "-",     "{",       "}",
      "?",  "&",   "*", "!",      "|",     "\t",   "\\",   "\xFF", "~",   "%",     "\x7F"};
  Random random(2);
  int answered = 0;
  for (int round = 0; round < 60'000; ++round) {
    std::string text = "---\n";
    const char* line_break = random.one_in(4) ? "\r\n" : "\n";
    for (std::size_t lines = 1 + random.below(4); lines > 0; --lines) {
      text += random.pick(starts) + random_text(random, pieces, 3) + line_break;
    }
    const Range yaml{4, text.size()};
    const auto full = read_any_yaml(text, yaml);
    const auto simple = read_simple_yaml(text, yaml);
    if (!simple) continue;
    ++answered;
    CAPTURE(text);
    REQUIRE(describe_yaml_tree(*simple) == describe_yaml_tree(must(full)));
  }
  CHECK(answered > 3'000);
}

}  // namespace
}  // namespace vc::notes
