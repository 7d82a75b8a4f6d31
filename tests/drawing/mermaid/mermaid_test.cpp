#include "drawing/mermaid/mermaid.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>
#include <set>

#include "base/limits.h"
#include "base/text/strings.h"
#include "tests/support/random.h"
#include "tests/support/results.h"

namespace vc::drawing {
namespace {

using testing::must;
using testing::outcome;

// A graph on one line: `id(label)@frame=color->link`, then `from-->to:label`, then `<frame:label>`.
std::string graph_in_brief(const Graph& graph) {
  constexpr std::array<std::string_view, 4> kBrackets = {"[]", "()", "{}", "''"};
  constexpr std::array<std::string_view, 4> kLines = {"--", "- -", "..", "=="};
  constexpr std::array<std::string_view, 15> kHeads = {
      "", ">", "|", "o", "O", "^", "/\\", "*", "<>", "1", "n", "(1..n)", "(1)", "(0..1)", "(0..n)"};
  const auto marked = [](std::string_view mark, const std::string& text) {
    return text.empty() ? "" : std::string(mark) + text;
  };
  std::vector<std::string> parts;
  for (const Node& node : graph.nodes) {
    const auto shape = static_cast<std::size_t>(node.shape);
    std::string text = node.label.value_or("");
    for (const auto& rows : node.compartments) text += "|" + join(rows, ";");
    if (shape < kBrackets.size()) {
      text = kBrackets.at(shape)[0] + text + kBrackets.at(shape)[1];
    } else {
      text = fmt::format("[{}]{}", text, name_in(kNodeShapes, node.shape));
    }
    parts.push_back(node.id + (node.label ? text : "") + marked("@", node.frame) +
                    marked("=", node.color) + marked("->", node.link));
  }
  for (const Edge& edge : graph.edges) {
    const auto head = [&](Arrowhead one) { return kHeads.at(static_cast<std::size_t>(one)); };
    parts.push_back(fmt::format("{}{}{}{}{}{}{}{}{}", edge.from, marked("#", edge.start_label),
                                edge.heads.start == Arrowhead::arrow ? "<" : head(edge.heads.start),
                                kLines.at(static_cast<std::size_t>(edge.line)),
                                head(edge.heads.end), edge.to, marked("#", edge.end_label),
                                marked(":", edge.label), marked("=", edge.color)));
  }
  for (const Frame& frame : graph.frames) {
    parts.push_back("<" + frame.id + marked(":", frame.label.value_or("")) +
                    marked("@", frame.frame) + marked("=", frame.color) + ">");
  }
  return marked("title:", graph.title.empty() ? "" : graph.title + " ") + join(parts, " ");
}

struct MermaidRow {
  std::string why, text, graph;
  std::string warning{};  // part of one; with none given there must be none
};

void check_mermaid_rows(const std::string& header, const std::vector<MermaidRow>& rows) {
  for (const MermaidRow& row : rows) {
    for (const std::string_view line_end : {"\n", "\r\n", "\r"}) {
      CAPTURE(row.why);
      const SourceGraph diagram =
          must(parse_mermaid(replace_all(header + row.text, "\n", line_end)));
      const std::string warnings = join(diagram.warnings, "\n");
      CAPTURE(warnings);
      CHECK(graph_in_brief(diagram.graph) == row.graph);
      CHECK((row.warning.empty() ? warnings.empty() : contains(warnings, row.warning)));
    }
  }
}

TEST_CASE("Mermaid nodes") {
  check_mermaid_rows(
      "flowchart TD\n",
      {
          {"plain shapes", "a[A]; b(B); c((C)); d{D}; e", "a[A] b[B]rounded c[C]circle d{D} e"},
          {"more shapes", "a([A]); b[[B]]; c[(C)]; e{{E}}; f[/F/]",
           "a[A]pill b[B]subroutine c[C]cylinder e[E]hexagon f[F]parallelogram"},
          {"near shapes", R"(d>D]; g[\G/]; h(((H))))", "d[D] g[G]parallelogram h[H]circle",
           "Line 2: The shape \"flag\" is drawn as the nearest: rectangle."},
          {"named shapes", "a@{ shape: diam, label: \"x, y\" }\nb@{\n label: B\n shape: text\n}",
           "a{x, y} b'B'"},
          {"an unknown named shape", "a@{ shape: bolt, label: 'A' }", "a[A]", "\"bolt\""},
          {"signs", "a@{ shape: start }; b@{ shape: fork }", "a()=#343a40 b[]=#343a40"},
          {"quotes", R"x(a["f(x] | y"]; b(("a))b")))x", "a[f(x] | y] b[a))b]circle"},
          {"brackets without quotes", "a[list[0] (x)]; b[/api/users]",
           "a[list[0] (x)] b[/api/users]", "Line 2, column 7: Mermaid itself refuses a bracket"},
          {"line breaks", "a[1<br>2<br/>3 <BR /> 4\\n5]; b[\"1<br>\n   2\n 3\"]",
           "a[1\n2\n3\n4\n5] b[1\n2\n3]"},
          {"entities", R"(a["#quot;#35;&amp;#9829;&#x41; #1 a&b;"])", "a[\"#&♥A #1 a&b;]"},
          {"named entities", "a[&eacute;#alpha;&rArr;#equals;]", "a[éα⇒=]"},
          {"a table", "a[<table><tr><td>1</td><td>2</td></tr><tr><td>3</td></tr></table>]",
           "a[1 2\n3]", "Formatting"},
          {"stars that pair with nothing", R"(a["`*.md and _x`"])", "a[*.md and _x]"},
          {"Markdown", R"(a["`**Bold** _it_ snake_case 2 * 3`"])", "a[Bold it snake_case 2 * 3]",
           "Formatting"},
          {"HTML and icons", "a[fa:fa-car <b>Car</b> List<T>]", "a[Car List<T>]", "Formatting"},
          {"odd ids", "my-node.v2 --> 数据库 --> 1 --> R&D",
           "my-node.v2 数据库 1 R&D my-node.v2-->数据库 数据库-->1 1-->R&D"},
          {"keywords as ids", "style --> class --> end\nend --> endpoint",
           "style class end endpoint style-->class class-->end end-->endpoint", "a keyword"},
          {"an id that begins with a dot", ".env --> ...", ".env ... .env-->..."},
          {"quotes after backslashes", R"(a["Say \"hi\""]; b["C:\"])", "a[Say \"hi\"] b[C:\\]"},
          {"formulas", R"x(a["$$\frac{\alpha + 1}{2} \le x^2$$ or $$\sqrt{y_{i}} \neq e^{ab}$$"])x",
           "a[(α + 1)/2 ≤ x² or √yᵢ ≠ e^ab]"},
          {"dollars that close no formula", "a[$$ or $]", "a[$$ or $]"},
          {"the last label wins", "a[One]\na\na{Two}", "a{Two}"},
          {"comments", "%% a --> b\nc %% d\ne[\"50%% off\"]", "c e[50%% off]", "a comment"},
      });
}

TEST_CASE("Mermaid links") {
  check_mermaid_rows(
      "graph LR;\n",
      {
          {"arrows", "a-->b; a---b; a<-->b; a---->b", "a b a-->b a--b a<-->b a-->b"},
          {"dotted", "a-.->b; a-.-b; a<-..->b", "a b a- ->b a- -b a<- ->b"},
          {"thick", "a==>b; a===b; a== big ==>b", "a b a==>b a==b a==>b:big"},
          {"crosses and circles", "a --x b; a o--o b", "a b a--|b ao--ob", "cross"},
          {"invisible", "a ~~~ b --> c\nlinkStyle 1 stroke:red", "a b c b-->c=#ff0000",
           "Invisible"},
          {"piped labels", R"(a-->|yes|b; a --- |"x|y"| b; a-.->|1<br>2|b)",
           "a b a-->b:yes a--b:x|y a- ->b:1\n2"},
          {"inner labels", R"(a-- e-mail -->b; a--no---b; a-. v1.2... .->b; a-- "-->" -->b)",
           "a b a-->b:e-mail a--b:no a- ->b:v1.2... a-->b:-->"},
          {"chains and groups", "a & b --> c --> d & e", "a b c d e a-->c b-->c c-->d c-->e"},
          {"over several lines", "a\n  --> b -->\n  c", "a b c a-->b b-->c"},
          {"a named link", "a é-1@--> b\né-1@{ animate: true }", "a b a-->b", "\"animate\""},
          {"no-break spaces", "\u00a0a\u00a0-->\u00a0b", "a b a-->b"},
      });
}

TEST_CASE("Mermaid subgraphs") {
  check_mermaid_rows(
      "flowchart TB\n",
      {
          {"titles",
           "subgraph s [The S]\na\nend\nsubgraph Two words\nb\nend\nsubgraph \"Q "
           "[1]\"\nc\nend\nsubgraph\nd\nend",
           "a@s b@Two words c@Q [1] d@subgraph <s:The S> <Two words> <Q [1]> <subgraph>"},
          {"words after a quoted title", "subgraph \"Main\" line\na\nend",
           "a@Main line <Main line>"},
          {"one title twice", "subgraph A B\na\nend\nsubgraph A B\nb\nend",
           "a@A B b@A B_2 <A B> <A B_2:A B>"},
          {"a list in a label", "a[<ul><li>b</li><li>c</li></ul>]", "a[b\nc]", "Formatting"},
          {"two classes", "a\nclassDef y fill:#f00\nclass a x,y", "a=#ff0000"},
          {"after a directive", "%%{init: {}}%% a", "a"},
          {"the first to name a node has it", "a-->b\nsubgraph s\nb\nend\nsubgraph t\nb-->c\nend",
           "a b@s c@t a-->b b-->c <s> <t>"},
          {"nested", "subgraph o\na-->b\nsubgraph i\nb\nend\nend", "a@o b@i a-->b <o> <i@o>"},
          {"holding only frames", "subgraph o\nsubgraph i\na\nend\nend\nx-->o",
           "a@i x x-->o <o> <i@o>"},
          {"nested by name", "subgraph i\na\no\nend\nsubgraph o\nb\ni\nend", "a@i b@o <o> <i@o>"},
          {"coloured", "subgraph s\na\nend\nstyle s fill:#a5d8ff", "a@s <s=blue>"},
          {"linked", "x-->s\nsubgraph s\na-->b\nend\ns-->y", "x a@s b@s y x-->s a-->b s-->y <s>"},
          {"linked to one within", "subgraph p\nsubgraph q\na\nend\nend\np-->q",
           "a@q a-->a <p> <q@p>", "joined"},
          {"linked from within", "subgraph s\na-->b\nend\nb-->s", "a@s b@s a-->b b-->a <s>",
           "joined to its node \"a\""},
          {"empty", "subgraph s[Later]\nend\na-->s", "a s[Later] a-->s"},
      });
}

TEST_CASE("Mermaid styles") {
  check_mermaid_rows(
      "flowchart TB\n",
      {
          {"style",
           "a; b; c\nstyle a fill:#f9f,stroke:#333\nstyle b fill:rgb(1, 2, 3);\nstyle c "
           "stroke:blue",
           "a=#ff99ff b=#010203 c=#bfbfff", "brackets"},
          {"classes",
           "a:::hot-one-->b[B]:::hot-one; c; d\nclass c, d cold;\nclassDef hot-one "
           "fill:#ffc9c9\nclassDef cold fill:teal",
           "a=red b[B]=red c=#008080 d=#008080 a-->b"},
          {"precedence",
           "classDef default fill:#111\nclassDef x fill:#222\na; b:::x; c:::x\nstyle c fill:#333",
           "a=#111111 b=#222222 c=#333333"},
          {"other properties", "a\nstyle a stroke-width:4px,stroke-dasharray: 5, 5", "a",
           "\"stroke-width\" is dropped"},
          {"a bad colour", "a\nstyle a fill:#12", "a", "no colour"},
          {"links", "a-->b-->c\nlinkStyle default stroke:#111\nlinkStyle 1 stroke-dasharray:2 2",
           "a b c a-->b=#111111 b..>c=#111111"},
          {"clicks",
           "a; b\nclick a \"https://a.example/?x;y\" \"tip; top\" _blank\nclick b href \"Plan.md\"",
           "a->https://a.example/?x;y b->Plan.md"},
          {"a click that runs code", "a; b\nclick a \"javascript:x()\"\nclick b call f()", "a b",
           "click"},
          {"Obsidian's note links", "a[Plan]\nclass a internal-link", "a[Plan]->[[Plan]]"},
          {"descriptions", "accTitle: T\naccDescr {\n a --> b\n}\nc", "c", "descriptions"},
      });
}

TEST_CASE("Mermaid state diagrams") {
  check_mermaid_rows(
      "stateDiagram-v2\n",
      {
          {"start and end", "[*] --> A\nA-->[*]: done: yes",
           "root_start()=#343a40 A root_end()=gray root_start-->A A-->root_end:done: yes"},
          {"descriptions", "state \"Two words\" as A\nB: one\nB : **two**\nC",
           "A[Two words]rounded B[one|two]rounded C", "Formatting"},
          {"two on a line", "A --> B: x; B --> C: y; z", "A B C A-->B:x B-->C:y; z"},
          {"choice and fork", "state c <<choice>>\nstate f <<fork>>", "c{} f[]=#343a40"},
          {"composite", "A --> S\nstate \"Big\" as S {\nB --> C\n[*] --> B\n}\nS --> A",
           "A B@S C@S S_start()@S=#343a40 A-->S B-->C S_start-->B S-->A <S:Big>"},
          {"nested by name", "state F {\nA --> S\n}\nstate S {\nB\n}", "A@F B@S A-->S <F> <S@F>"},
          {"concurrency", "state S {\nA\n--\nB\n}",
           "A@S_region B@S_region_2 <S> <S_region@S> <S_region_2@S>"},
          {"notes", "note right of A: hi\nnote left of A\n  one\n  two\nend note",
           "A A_note[hi]note=yellow A_note_2[one\ntwo]note=yellow A..A_note A_note_2..A"},
          {"words", "# a remark\nA --> Two words", "A Two words A-->Two", "Each word"},
          {"classes", "classDef bad fill:#f00\nA:::bad --> B\nclass B bad\nhide empty description",
           "A=#ff0000 B=#ff0000 A-->B"},
      });
}

TEST_CASE("Mermaid class diagrams") {
  check_mermaid_rows(
      "classDiagram\n",
      {
          {"members", "class A {\n +run(n) int\n -int x\n %% no\n}\nA : ~__init__()\nA: #y",
           "A[A|-int x;#y|+run(n) : int;~__init__()]"},
          {"modifiers", "A : f()*\nA : g()$ int\nA : h(): int$\nA : n$",
           "A[A|n {static}|f() {abstract};g() : int {static};h() : int {static}]", "a colon"},
          {"generics", "class Box~K, V~\nBox : ~put(List~List~b~~ a, Map~K,V~ c) Set~K~",
           "Box[Box<K, V>|~put(List<List<b>> a, Map<K,V> c) : Set<K>]"},
          {"annotations", "class A <<x>>\nclass B\n<<y>> B\nclass C{\n<<z>>\n}",
           "A[«x»\nA] B[«y»\nB] C[«z»\nC]"},
          {"labels and backticks", "class A[\"An A!\"]\n`B c` --> A", "A[An A!] B c[B c] B c-->A"},
          {"relations", "a<|--b\na *-- b\na o-- b\na ..|> b\na <..> b\na -- ox\na --o b",
           "a[a] b[b] ox[ox] a/\\--b a*--b a<>--b a- -/\\b a<- ->b a--ox a--<>b"},
          {"cardinalities", R"(a "1" --> "0..*" b : has)", "a[a] b[b] a#1-->b#0..*:has"},
          {"a lollipop", "port ()-- a", "port_interface'port' a[a] port_interfaceO--a"},
          {"namespaces", "namespace a.b {\nclass a\n}\nnamespace a {\nclass c {\nx\n}\n}",
           "a[a]@namespace a.b c[c|x]@namespace a <namespace a:a> <namespace a.b:b@namespace a>"},
          {"notes", "note \"All\"\nclass A\nnote for A \"one\\ntwo\"",
           "note[All]note=yellow A[A] A_note[one\ntwo]note=yellow A_note..A"},
          {"styles and links",
           "class A:::x\nclass B\ncssClass \"B\" x\nclassDef x fill:#f00\nlink A "
           "\"https://a.example\"",
           "A[A]=#ff0000->https://a.example B[B]=#ff0000"},
      });
}

TEST_CASE("Mermaid entity-relationship diagrams") {
  check_mermaid_rows(
      "erDiagram\n",
      {
          {"crow's feet", "A ||--o{ B : has\nA|o..|{LINE-ITEM:\"\"",
           "A[A] B[B] LINE-ITEM[LINE-ITEM] A(1)--(0..n)B:has A(0..1)- -(1..n)LINE-ITEM"},
          {"in words", "A only one optionally to 0+ B : \"x y\"\nA 1 to many(1) B : z",
           "A[A] B[B] A(1)- -(0..n)B:x y A(1)--(1..n)B:z"},
          {"attributes",
           "A {\n int id PK, FK \"the key\"\n decimal(10,2) price\n List~int~ pks UK\n}",
           "A[A|int id PK,FK – the key;decimal(10,2) price;List<int> pks UK]"},
          {"on one line", "A { int a string b }\nB {}", "A[A|int a;string b] B[B]"},
          {"aliases", "p[Person]\n\"an order\" }|--|| p : by",
           "p[Person] an order[an order] an order(1..n)--(1)p:by"},
          {"subgraphs and styles", "subgraph s[S]\nA:::x,y\nend\nclassDef y fill:#f00",
           "A[A]@s=#ff0000 <s:S>"},
      });
}

TEST_CASE("Mermaid mind maps") {
  check_mermaid_rows(
      "mindmap\n",
      {
          {"indentation", "  root((Plan))\n    A\n        B\n      C\n    D",
           "root[Plan]circle A[A] B[B] C[C] D[D] root--A A--B A--C root--D"},
          {"repeated text", "R\n\tx\n\tx", "R[R] x[x] x_2[x] R--x R--x_2"},
          {"spaces in an id", "My id[R]\n b {{B}}", "My id[R] b[B]hexagon My id--b"},
          {"brackets in text", "Costs (net)", "Costs (net)[Costs (net)]"},
          {"a wikilink", "See [[A]]", "See [[A]][See [[A]]]", "brackets within a topic"},
          {"quotes without a shape", "\"Why\"", "\"Why\"[\"Why\"]"},
          {"a remark", "Step 1 [done]", "Step 1 [done][Step 1 [done]]"},
          {"shapes", "r[R]\n a))A((\n b)B(\n c{{C}}", "r[R] a(A) b(B) c[C]hexagon r--a r--b r--c",
           "Clouds"},
          {"icons and classes", "R\n ::icon(fa fa-book)\n A\n :::urgent", "R[R] A[A] R--A",
           "Icons"},
          {"two lines without quotes", "r((one\n  two))\n A", "r[one\ntwo]circle A[A] r--A"},
          {"a label of two lines", "r[\"`one\n  two`\"]\n A", "r[one\ntwo] A[A] r--A"},
      });
}

TEST_CASE("what comes before a Mermaid diagram") {
  check_mermaid_rows(
      "", {
              {"an indented fence", "    ~~~~mermaid\n    graph TD\n    a\n    ~~~~", "a"},
              {"a BOM and a fence", "\xEF\xBB\xBF```mermaid\ngraph TD\na\n```\n", "a"},
              {"a directive", "%%{init: {\n 'theme': 'dark'\n}}%%\n\ngraph\na", "a"},
              {"front matter", "---\ntitle: T\n---\nflowchart LR\na", "title:T a"},
              {"settings", "  ---\n  title: 'a: b'\n  config:\n    title: c\n  ---\ngraph\na",
               "title:a: b a", "settings"},
              {"one line", "graph TD; a-->b;", "a b a-->b"},
          });
  CHECK(must(parse_mermaid("graph RL")).layout.direction == LayoutDirection::left);
  CHECK(must(parse_mermaid("stateDiagram\ndirection LR")).layout.direction ==
        LayoutDirection::right);
  CHECK(must(parse_mermaid("mindmap\nA")).layout.type == LayoutType::mindmap);
}

TEST_CASE("bad Mermaid says where") {
  const struct {
    std::string text, message;
  } cases[] = {
      {"", "line 1, column 1: Expected the kind of diagram, but found the end of the line."},
      {"a --> b", "line 1, column 1: Expected the kind of diagram, but found \"a --> b\"."},
      {"graph XY\na", "line 1, column 7: Expected a direction, but found \"XY\"."},
      {"graph TD\n é[Open --> b[B]", "line 2, column 3: This [ is never closed."},
      {"graph TD\na[\"Open]", "line 2, column 3: This \" is never closed."},
      {"graph TD\na -->\n", "line 2, column 6: Expected a node, but found the end of the line."},
      {"graph TD\na --> --> b", "line 2, column 7: Expected a node, but found \"--> b\"."},
      {"graph TD\na -> b",
       "line 2, column 3: Expected a link or the end of the statement, but found \"-> b\"."},
      {"graph TD\na -- b\nc --> d", "line 2, column 3: This link is not complete."},
      {"graph TD\na -->|x b\nc -->|y| d", "line 2, column 6: This | is never closed."},
      {"```mermaid\ngraph TD\nsubgraph s\na\n```", "line 3, column 1: \"s\" is never closed."},
      {"graph TD\na\n end", "line 3, column 2: This end closes no subgraph."},
      {"stateDiagram\nA -> B", "line 2, column 3: Expected --> or a colon, but found \"-> B\"."},
      {"stateDiagram\nnote left of A\nx", "line 2, column 1: This note is never closed."},
      {"stateDiagram\nstate Two words {\n}",
       "line 2, column 11: Expected {, but found \"words {\"."},
      {"classDiagram\nclass A {\n+x", "line 2, column 9: This { is never closed."},
      {"classDiagram\nclass A {\nclass B {\n}",
       "line 3, column 9: A second { opens within the class \"A\"."},
      {"classDiagram\nA -> B", "line 2, column 4: Expected a relation, but found \"> B\"."},
      {"classDiagram\nA <|--",
       "line 2, column 7: Expected a class, but found the end of the line."},
      {"erDiagram\nA ||--o{ B",
       "line 2, column 11: Expected a colon and a label, but found the end of the line."},
      {"erDiagram\nA --> B : x",
       "line 2, column 3: Expected a cardinality, such as ||, but found \"--> B : x\"."},
      {"erDiagram\nA {\n int a\n b\n int c\n}",
       "line 4, column 2: An attribute needs one type and one name."},
      {"mindmap\n A\n B", "line 3, column 2: A mind map has one root, but \"B\" is a second."},
  };
  for (const auto& row : cases) {
    CAPTURE(row.text);
    const auto result = parse_mermaid(row.text);
    REQUIRE(outcome(result) == "mermaid_invalid");
    CHECK(result.error().message == "Mermaid, " + row.message);
  }
}

TEST_CASE("a mistake with one plain meaning is drawn, and its place is told") {
  const struct {
    std::string text, place;
  } cases[] = {
      {"Graph TD\na", "1, column 1"},
      {"graph td\na", "1, column 7"},
      {"graph TD a --> b", "1, column 10"},
      {"graph TD\na -->|f(x)| b", "2, column 8"},
      {"graph TD\na[\"Say \"hi\" now\"]", "2, column 11"},
      {"graph TD\na[]", "2, column 2"},
      {"graph TD\na [A]", "2, column 2"},
      {"graph TD\na[/api]", "2, column 3"},
      {"graph TD\na --> b🙂", "2, column 8"},
      {"graph TD\na@{ shape: blob }", "2, column 17"},
      {"graph TD\nsubgraph Costs (net)\na\nend", "2, column 16"},
      {"graph TD\na --> b\nlinkStyle 0,1 stroke:red", "3, column 13"},
      {"graph TD\na\nclass a),b hot", "3, column 8"},
      {"graph TD\na\nstyle a fill=red", "3, column 13"},
      {"classDiagram\nA : x: int", "2, column 6"},
      {"classDiagram\nclass A {\n+f x)\n}", "3, column 5"},
      {"classDiagram\n<<interface>> A", "2, column 1"},
      {"classDiagram\nnamespace N {\nA --> B\n}", "3, column 1"},
      {"erDiagram\nA {\nint id PK FK\n}", "3, column 11"},
      {"erDiagram\nA ||--|| B : is/has", "2, column 16"},
      {"stateDiagram\nin-use --> A", "2, column 3"},
      {"stateDiagram\nS {\nA\n}", "2, column 1"},
      {"mindmap\nCosts (net) so far", "2, column 7"},
  };
  for (const auto& row : cases) {
    const std::string warnings = join(must(parse_mermaid(row.text)).warnings, "\n");
    INFO(row.text, "\n", warnings);
    CHECK(warnings.starts_with("Line " + row.place + ": Mermaid itself refuses"));
  }
}

TEST_CASE("a slip that Mermaid may draw has its place told too") {
  const struct {
    std::string text, warning;
  } cases[] = {
      {"graph TD\na\nstyle a fill:#f9", "Line 3, column 14: \"#f9\" is no colour"},
      {"graph TD\na\nstyle a fill:red,", "Line 3, column 18: A comma in a style"},
      {"stateDiagram\nA => B", "Line 2, column 3: Each word is a state"},
      {"stateDiagram\nA[One] --> B", "Line 2, column 2: Brackets and bars"},
      {"stateDiagram\nA -->|go| B", "Line 2, column 6: Brackets and bars"},
      {"classDiagram\nA :", "Line 2, column 4: No member"},
      {"erDiagram\nA has B", "Line 2, column 3: Each word is an entity"},
      {"classDiagram\nclass A {\nA --> B\n}", "Line 3, column 3: A relation within a class"},
      {"gantt\na: 2025-01-05, 2025-01-01", "Line 2, column 4: This task ends before it starts"},
      {"gantt\na: 2025-01-05, 3x", "Line 2, column 4: \"3x\" is no date"},
  };
  for (const auto& row : cases) {
    const std::string warnings = join(must(parse_mermaid(row.text)).warnings, "\n");
    INFO(row.text, "\n", warnings);
    CHECK(warnings.starts_with(row.warning));
  }
}

TEST_CASE("Mermaid that was pasted with other white space reads the same") {
  for (const std::string_view text : {
           "---\ntitle: T\n---\ngraph LR\n  subgraph s [S]\n    a --> b\n  end\n",
           "classDiagram\n  class A {\n    <<interface>>\n    +int n\n  }\n",
           "erDiagram\n  A {\n    int id PK\n  }\n  A ||--o{ B : has\n",
           "stateDiagram\n  direction LR\n  A --> B: go\n",
           "mindmap\n  root((R))\n    Leaf\n",
           "sequenceDiagram\n  participant A\n  A->>B: Hi\n",
           "gantt\n  section S\n  Dig : 2025-01-01, 1d\n",
           "timeline\n  2020 : Dug\n",
       }) {
    const SourceGraph clean = must(parse_mermaid(text));
    for (const auto& [from, to] :
         {std::pair("\n", " \t\n"), std::pair("\n", "\u00A0\r\n"), std::pair(" ", "\u00A0")}) {
      INFO(text, "\nwith ", to);
      const SourceGraph pasted = must(parse_mermaid(replace_all(text, from, to)));
      CHECK(graph_in_brief(pasted.graph) == graph_in_brief(clean.graph));
      CHECK(pasted.warnings.empty());
    }
  }
  check_mermaid_rows("graph LR\n", {{"one that is meant stays",
                                     "subgraph\u00A0s\n a[1\u00A0kg]\nend", "a[1\u00A0kg]@s <s>"}});
}

TEST_CASE("other kinds of Mermaid, and too much of it, are refused") {
  for (const std::string_view text :
       {"journey\nsection A", "pie title X", "xychart-beta", "gitGraph:"}) {
    const auto result = parse_mermaid(text);
    REQUIRE(outcome(result) == "mermaid_unsupported");
    CHECK(contains(result.error().message, "classDiagram, erDiagram, stateDiagram"));
  }
  std::string group = "n";
  for (int number = 0; number < 100; ++number) group += fmt::format(" & n{}", number);
  CHECK(outcome(parse_mermaid(fmt::format("graph TD\n{0} --> {0}", group))) == "limit_exceeded");
  const std::string copied_label(limits::kMiB, 'x');
  CHECK(outcome(parse_mermaid(fmt::format("graph TD\na -->|{}| {}", copied_label, group))) ==
        "limit_exceeded");
}

TEST_CASE("a graph as Mermaid") {
  const Graph graph{
      .nodes = {{.id = "a b", .label = "Say \"hi\"\nthere", .color = "red"},
                {.id = "a_b", .shape = NodeShape::diamond, .frame = "f"},
                {.id = "end", .shape = NodeShape::ellipse, .link = "[[Plan]]"}},
      .edges = {{.from = "a b", .to = "a_b", .label = "go", .line = LineStyle::dotted},
                {.from = "a_b", .to = "end", .heads = EdgeHeads{}.with(EdgeArrow::start)}},
      .frames = {{.id = "f"}}};
  CHECK(to_mermaid(graph, LayoutDirection::right) == R"(flowchart LR
  a_b_2["Say #quot;hi#quot;<br/>there"]
  n_end(("end"))
  subgraph f["f"]
    a_b{"a_b"}
  end
  a_b_2 -.->|"go"| a_b
  n_end --> a_b
  style a_b_2 fill:#ffc9c9,stroke:#e03131
  click n_end "[[Plan]]"
  linkStyle 0 stroke-dasharray:2 6
)");
}

TEST_CASE("frames keep their nesting, and a state its compartment") {
  const std::string nested = R"(flowchart TB
  subgraph outer["outer"]
    a["a"]
    subgraph inner["inner"]
      b["b"]
    end
  end
)";
  const Graph graph = must(parse_mermaid(nested)).graph;
  CHECK(graph.frames.at(1).frame == "outer");
  CHECK(to_mermaid(graph, LayoutDirection::down) == nested);

  const Node state = must(parse_mermaid("stateDiagram\ns: Idle\ns: one\ns: two")).graph.nodes.at(0);
  CHECK(state.label == "Idle");
  CHECK(state.compartments == std::vector<std::vector<std::string>>{{"one", "two"}});
}

TEST_CASE("each kind of Mermaid is written back as itself") {
  const std::string texts[] = {
      R"(---
title: "A \"plan\""
---
flowchart TB
  subgraph s["S"]
    direction LR
    a[("A")]
    b@{ shape: doc, label: "B" }
  end
  a o==o b
  a --x|"no"| b
  style s fill:#a5d8ff,stroke:#1971c2
)",
      R"(classDiagram
  class Shape~T~ {
    <<interface>>
    -List~T~ points$
    +area(int n) double*
  }
  note "Free"
  namespace Round {
    class Disc["A disc"]
  }
  Shape "1" <|.. "0..*" Disc : is#58; a
  `port` ()-- Disc
  note for Disc "Flat"
)",
      R"(erDiagram
  p["A person"] {
    int id PK,FK "The key"
    `List#60;int#62;` scores
  }
  CAR
  p |o..o{ CAR : "drives"
)",
      R"(stateDiagram-v2
  Idle : Waiting
  Idle : for work
  state split <<fork>>
  state "At work" as Busy {
    Read
    [*] --> Read
    --
    Write
    Write --> [*]
  }
  [*] --> Idle
  Idle --> split : go
  split --> Busy
  note right of Idle : Cheap
)",
      R"(mindmap
  root(("Plan"))
    Two words
      a["f(x) = y"]
    b{{"B"}}
)"};
  for (const std::string& text : texts)
    CHECK(to_mermaid(must(parse_mermaid(text)).graph, LayoutDirection::down) == text);

  Graph map = must(parse_mermaid("mindmap\n R\n  A\n  B")).graph;
  map.edges.push_back({.from = "A", .to = "B"});
  CHECK(to_mermaid(map, LayoutDirection::right).starts_with("flowchart LR\n"));
}

const std::vector<std::string> kMermaidScraps = {
    "a",      "b",      " ",      "\n",  "\"",        "#",      "&",     ";",       "#35;",
    "&lt;",   "<br>",   "<b>",    "`",   "\\n",       "%%",     "|",     "[",       "]",
    "(",      ")",      "{",      "}",   "-->",       "--",     ".",     "fa:fa-x", "é",
    "\t",     "end",    "@{",     ":::", "subgraph ", "state ", "note ", "[*]",     ":",
    "style ", "click ", "class ", "\r",  "$$",        "\\"};

std::string mermaid_scraps(testing::Random& random, std::size_t most) {
  std::string text;
  for (std::size_t count = random.below(most); count > 0; --count)
    text += random.pick(kMermaidScraps);
  return text;
}

TEST_CASE("any graph survives a round trip through Mermaid") {
  const std::vector<std::string> colors = {"", "blue", "#123456"};
  std::vector<NodeShape> shapes;
  for (const auto& [name, shape] : kNodeShapes) {
    if (shape != NodeShape::ellipse && shape != NodeShape::image) shapes.push_back(shape);
  }
  testing::Random random(11);
  for (int round = 0; round < 300; ++round) {
    Graph graph{.frames = {{"frame", "F" + mermaid_scraps(random, 6)}}};
    for (const char* id : {"x", "o-1", "é"}) {
      graph.nodes.push_back({.id = id,
                             .label = mermaid_scraps(random, 8),
                             .shape = random.pick(shapes),
                             .color = random.pick(colors)});
    }
    graph.nodes.back().frame = "frame";
    for (const EdgeArrow arrow : {EdgeArrow::end, EdgeArrow::both, EdgeArrow::none}) {
      graph.edges.push_back({.from = random.pick(graph.nodes).id,
                             .to = random.pick(graph.nodes).id,
                             .label = mermaid_scraps(random, 8),
                             .line = static_cast<LineStyle>(random.below(4)),
                             .heads = EdgeHeads{}.with(arrow),
                             .color = random.pick(colors)});
    }
    const std::string text = to_mermaid(graph, LayoutDirection::down);
    CAPTURE(text);
    CHECK(graph_in_brief(must(parse_mermaid(text)).graph) == graph_in_brief(graph));
  }
}

TEST_CASE("any text gives a sound graph or an error") {
  const std::vector<std::string> headers = {"graph TD\n",
                                            "stateDiagram\n",
                                            "mindmap\n",
                                            "graph TD\nsubgraph a\n",
                                            "classDiagram\na-->b",
                                            "classDiagram\nclass a",
                                            "erDiagram\na||--o{b:",
                                            "erDiagram\na{"};
  testing::Random random(12);
  int graphs = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::string text =
        random.pick(headers) + mermaid_scraps(random, 10) + (round % 2 == 0 ? "\nend" : "");
    const auto diagram = parse_mermaid(text);
    if (!diagram) continue;
    ++graphs;
    std::set<std::string> ids{""};
    bool sound = true;
    for (const Frame& frame : diagram->graph.frames) sound &= ids.insert(frame.id).second;
    for (const Node& node : diagram->graph.nodes)
      sound &= ids.contains(node.frame) && ids.insert(node.id).second;
    for (const Edge& edge : diagram->graph.edges)
      sound &= ids.contains(edge.from) && ids.contains(edge.to);
    const auto again = parse_mermaid(to_mermaid(diagram->graph, LayoutDirection::down));
    sound &= again && again->graph.nodes.size() == diagram->graph.nodes.size() &&
             again->graph.edges.size() == diagram->graph.edges.size();
    if (!sound) FAIL_CHECK(text);
  }
  CHECK(graphs > 2000);
}

}  // namespace
}  // namespace vc::drawing
