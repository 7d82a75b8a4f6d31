#include <doctest/doctest.h>

#include <cstdlib>
#include <ctime>

#include "base/text/strings.h"
#include "tests/query/bases/base_vault.h"

namespace vc::testing {
namespace {

const Files kExpressionFiles = {
    {"Shelf/Row.md",
     "---\nPrice: 12.5\ndue: 2024-01-31\nat: 2024-01-31T09:30\nby: '[[Ann|A]]'\nblank:\n"
     "tags: [Work/Now]\nmap: {a: 1, B: 2}\nvalue: 7\nprénom: Zoe\u0301\n---\n"
     "#idea ![[p.png]] [[Ann#Bio]] [[Gone]] [x](A%26B.md)\n"},
    {"Ann.md", "---\nborn: 1990-06-11\n---\n[[Row]]"},
    {"A&B.md", ""},
    {"p.png", ""}};

class ZoneForATest {
 public:
  explicit ZoneForATest(const std::string& name) {
    if (const char* earlier = std::getenv("TZ")) earlier_ = earlier;
    setenv("TZ", name.c_str(), 1);
    tzset();
  }
  ~ZoneForATest() {
    earlier_ ? setenv("TZ", earlier_->c_str(), 1) : unsetenv("TZ");
    tzset();
  }

 private:
  std::optional<std::string> earlier_;
};

void check_cells(std::initializer_list<std::pair<std::string, std::string>> rows) {
  BaseVault vault(kExpressionFiles);
  vault.self = "Ann.md";
  for (const auto& row : rows) {
    CAPTURE(row.first);
    const query::Table table = must(vault.cell(row.first, "Shelf/Row.md"));
    const query::Value& cell = table.rows.at(0).cells.at(0);
    CHECK((cell.is_error() ? table.text(cell) : dump_json(table.json(cell))) == row.second);
    CHECK(table.problems.entries().size() == (cell.is_error() ? 1 : 0));
  }
}

TEST_CASE("bases: operators") {
  check_cells({
      {"10 - 2 - 3 * 2 % 4", "6"},
      {"[1 / 0, -7 % 3, 1e3, - -1]", R"(["Infinity",-1,1000,1])"},
      {"[0 || 'a', 'a' && [], true || 'a' * 2, 1 < 2 == true]", "[true,false,true,true]"},
      {"['5' == 5, 1 == true, [1] == 1, due == '2024-01-31', due == at]",
       "[true,true,true,true,true]"},
      {"['a' == 'A', null == 0, null == '', [1, 2] == [1]]", "[false,false,false,false]"},
      {"['10' < '9', '10' < 9, due < '2024-02-01', 'x' > 1]", "[true,false,true,false]"},
      {"[blank + 1, blank < 1, -blank, !blank, blank.x, blank.lower(), max(1, blank)]",
       "[null,null,null,null,null,null,null]"},
      {"[blank.isEmpty(), blank.isType('null'), 'a' + blank, [1] + [2], 1 + 'a']",
       R"([true,true,"a",[1,2],"1a"])"},
      {"'a' * 2", "Error: Invalid operator between String and Number"},
      {"due + 1", "Error: Invalid operator between Date and Number"},
      {"'a'.repeat('b')", "Error: Argument 1 of \"repeat\" must be of type Number, not String"},
      {"'a'.trim(1)", "Error: Too many arguments for \"trim\""},
      {"if(true)", "Error: Too few arguments for \"if\""},
      {"if(true, 1, 'a' * 2)", "1"},
      {"formula.cell", "Error: The formula \"cell\" needs itself"},
      {"formula.other", "Error: Cannot find formula \"other\""},
  });
}

TEST_CASE("bases: names") {
  check_cells({
      {"[price, note.PRICE, note['Price'], PRÉNOM == 'Zoé', map.b, map['c']]",
       "[12.5,12.5,12.5,true,2,null]"},
      {"[value, [1].map(value), [1].map(note.value), [1].map([5].map(value))]",
       "[7,[1],[7],[[5]]]"},
      {"[this.born.year, this.file.name, by == this, [by].contains(this.file)]",
       R"([1990,"Ann",true,true])"},
      {"[[1, 2][-1], [1][1], 'héllo'[1], 'a'.LOWER()]", R"([2,null,"é","a"])"},
      {"[map.keys(), map.map(key + value), map.filter(value > 1)]",
       R"([["a","B"],["a1","B2"],{"B":2}])"},
  });
}

TEST_CASE("bases: texts, numbers and lists") {
  check_cells({
      {R"(["\u00e9\n\ud83d\ude00".length, '😀a'.reverse(), 'éab'.slice(-2)])", R"([4,"a😀","ab"])"},
      {"['Éa'.contains('é'), 'a'.contains(''), 'Ab'.startsWith('a')]", "[true,false,false]"},
      {"['hELLO éa'.title(), ' a\u00a0'.trim()]", R"(["Hello Éa","a"])"},
      {R"(['a1b2'.replace(/(\d)/g, '<$1>'), 'ab'.replace('', '-'), 'A/'.replace(/[a/]/gi, '')])",
       R"(["a<1>b<2>","-a-b-",""])"},
      {"['a,,b'.split(','), 'ab'.split(''), 'a1b'.split(/(1)/), 'a,b'.split(',', 0)]",
       R"([["a","","b"],["a","b"],["a","1","b"],[]])"},
      {"escapeHTML('<a href=\"x\">&')", R"("&lt;a href=&quot;x&quot;&gt;&amp;")"},
      {"[(2.5).round(), (-2.5).round(), (2.5).toFixed(0), (0.125).toFixed(2), (1.005).toFixed(2)]",
       R"([3,-2,"3","0.13","1.00"])"},
      {"number('12 kg')", "12"},
      {"number('info')", "Error: Unable to parse \"info\" as a number."},
      {"['a10', 'B', null, 'a9', 'é', 'f'].sort()", R"(["a9","a10","B","é","f",null])"},
      {"[[1, [2, [3]]].flat(), [1, 2].reverse().join('-'), list(null), [1].containsAny([2, 1])]",
       R"([[1,2,3],"2-1",null,true])"},
      {"[[1, 3, 'x', 8].sum(), [1, 3, 'x', 8].mean(), [1, 3, 8].median(), [1, 3].stddev(), "
       "[].max()]",
       "[12,3,3,1,null]"},
      {"[due, at, 1].latest()", R"("2024-01-31T09:30:00")"},
      {"random() >= 0 && random() < 1 && random() != random()", "true"},
  });
}

TEST_CASE("bases: dates and durations") {
  const ZoneForATest zone("CET-1CEST,M3.5.0,M10.5.0/3");
  check_cells({
      {"[due + '1M', due - '-2 weeks', due + '2h', due + '1d 2h']",
       R"(["2024-03-02","2024-02-14","2024-01-31T02:00:00","2024-01-311d 2h"])"},
      {"[date('2024-03-30 12:00') + '1d', date('2024-03-30 12:00') + '24h']",
       R"(["2024-03-31T12:00:00","2024-03-31T13:00:00"])"},
      {"[date('20240131'), date('202401310930'), date('2024-01-31T00:00Z'), date('May')]",
       R"(["2024-01-31","2024-01-31T09:30:00","2024-01-31T01:00:00",null])"},
      {"[(at - due).hours, (due - at).minutes, (today() - this.born).years.floor()]",
       "[9.5,-570,35]"},
      {"[duration('1d') * 1.5, duration('1h') - duration('59m'), duration('1D')]",
       R"(["2 days","a minute",null])"},
      {"[(now() - '3d').relative(), (now() + '2y').relative(), at.date(), at.format('ddd Do')]",
       R"(["3 days ago","in 2 years","2024-01-31","Wed 31st"])"},
      {"due + ' 3 days'", R"("2024-01-31 3 days")"},
      {"due + '99999999999y'", "Error: The date is out of range."},
      {"(at - due).round()", "Error: Cannot find function \"round\" on type Duration"},
  });
}

TEST_CASE("bases: files and links") {
  check_cells({
      {"[file.name, file.fullname, file.folder, this.file.folder, file('p.png').name]",
       R"(["Row","Row.md","Shelf","/","p.png"])"},
      {"[file.tags, tags, tags.contains('work'), file.hasTag('x', '#WORK'), file.hasTag('wor')]",
       R"([["#idea","#Work/Now"],["#Work/Now"],true,true,false])"},
      {"file.links", R"(["[[Ann|A]]","[[Ann#Bio|Ann > Bio]]","[[Gone|Gone]]","[[A%26B.md|x]]",)"
                     R"("[[p.png|p.png]]"])"},
      {"[file.inFolder('/Shelf/'), file.inFolder('She'), file.hasProperty('price')]",
       "[true,false,false]"},
      {"[file.backlinks, by.asFile().properties.born, by.linksTo(file), by.contains('an')]",
       R"([["[[Ann.md]]"],"1990-06-11",true,true])"},
      {"[by == '[[Ann]]', by == 'Ann', file.hasLink('gone'), link('[[a#b]]', 1), image('p.png')]",
       R"([true,false,true,"[[a#b|1]]","![[p.png]]"])"},
  });
}

TEST_CASE("bases: what would never end stops at a limit") {
  BaseVault vault(kExpressionFiles);
  const std::string hundred = "'a'.repeat(100).split('')";
  for (const std::string& expression :
       {std::string("'a'.repeat(1e12)"), hundred + ".reduce([acc, acc], 1)",
        "'a'.repeat(300).split('').reduce([acc], 1)" + std::string(),
        "'a'.repeat(2e4).split('').join('b'.repeat(2e4))" + std::string(),
        std::string(300, '(') + "1" + std::string(300, ')'), std::string(100'000, '!') + "1",
        "a" + replace_all(std::string(300, '.'), ".", ".b")}) {
    CAPTURE(expression.substr(0, 60));
    CHECK(outcome(vault.cell(expression, "Ann.md")) == "limit_exceeded");
  }
  CHECK(outcome(vault.cell("1" + replace_all(std::string(999, '+'), "+", "+1"), "Ann.md")) == "ok");
}

// The recording gives a link as its target.
TEST_CASE("bases: the results recorded from Obsidian") {
  const auto path = samples("bases-results.json");
  if (!path) return;
  const Json recorded = must(parse_json(read_file(*path)));
  const ZoneForATest zone(recorded["timezone"]);
  BaseVault vault(recorded["files"].get<Files>());
  vault.now_ms = to_epoch_ms(query::parse_date(string_member(recorded, "now"))->time);
  for (const Json& each : recorded["cases"]) {
    const std::string expression = each["expression"];
    CAPTURE(expression);
    const query::Table table = must(vault.cell(expression, recorded["row"], recorded["formulas"]));
    const query::Value& cell = table.rows.at(0).cells.at(0);
    CHECK(dump_json(cell.is(query::Kind::link) ? Json(cell.as_link().path) : table.json(cell)) ==
          dump_json(each["expected"]));
  }
}

}  // namespace
}  // namespace vc::testing
