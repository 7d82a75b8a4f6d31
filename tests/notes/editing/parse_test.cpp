#include <doctest/doctest.h>

#include <functional>
#include <initializer_list>
#include <string>

#include "base/text/strings.h"
#include "notes/parse/code_body.h"
#include "notes/parse/note.h"

namespace vc::notes {
namespace {

struct ParseRow {
  std::string why, text, found;
};

// Each row is also tried with CRLF, with CR and behind a BOM.
void check_parse(const std::function<std::vector<std::string>(const Note&)>& describe,
                 std::initializer_list<ParseRow> rows) {
  for (const ParseRow& row : rows) {
    CAPTURE(row.why);
    for (const std::string& text : {row.text, replace_all(row.text, "\n", "\r\n"),
                                    replace_all(row.text, "\n", "\r"), "\uFEFF" + row.text}) {
      CHECK(with_line_breaks(join(describe(Note::scan(text)), " ; "), "\n") == row.found);
    }
  }
}

template <typename Items, typename Describe>
std::vector<std::string> describe_each(const Items& items, Describe describe) {
  std::vector<std::string> described;
  described.reserve(items.size());
  for (const auto& item : items) described.emplace_back(describe(item));
  return described;
}

TEST_CASE("frontmatter fences") {
  check_parse(
      [](const Note& note) -> std::vector<std::string> {
        if (!note.frontmatter()) return {"none"};
        return {std::string(note.text(note.frontmatter()->yaml)),
                std::string(note.text(note.body()))};
      },
      {{"the usual", "---\na: 1\n---\nb", "a: 1\n ; b"},
       {"adjacent fences", "---\n---\nb", " ; b"},
       {"the closing fence ends the file", "---\na: 1\n---", "a: 1\n ; "},
       {"spaces after the closing fence", "---\na: 1\n---  \n\nb", "a: 1\n ; \nb"},
       {"an indented or longer rule does not close", "---\n ---\n----\n---\n", " ---\n----\n ; "},
       {"a blank line above", "\n---\na: 1\n---\n", "none"},
       {"a space after the opening fence", "--- \na: 1\n---\n", "none"},
       {"never closed", "---\na: 1\n", "none"}});
}

TEST_CASE("headings") {
  check_parse(
      [](const Note& note) {
        return describe_each(note.headings(), [&](const Heading& heading) {
          return std::to_string(heading.level) + std::string(note.text(heading.text));
        });
      },
      {{"levels", "# a\n###### b\n####### c\n#d\n", "1a ; 6b"},
       {"closing marks", "## a ##\n# C#\n#\tb # \n", "2a ; 1C# ; 1b"},
       {"underlined", "a\n===\n\nb\n--\n\n---\n", "1a ; 2b"},
       {"a rule after a list is no underline", "- a\n---\n", ""},
       {"not in fences", "````\n# a\n```\n# b\n````\n~~~\n# c\n```\n~~~\n# d", "1d"},
       {"not in an unclosed fence", "```\n# a\n", ""},
       {"not in indented code", "    # a\n\t# b\n   # c", "1c"},
       {"not in quotes or lists", "> # a\n- # b\n  # c\n# d", "1d"},
       {"a fence ends with its list item", "- ```\n  # a\n# b", "1b"},
       {"not in comments", "%%\n# a\n\n# b\n%%\n---\n<!--\n\n# c\n-->\n# d", "1d"},
       {"marks after text open no comment", "a %% b\n# c\n%%\n# d\n%% e %%\n# f", "1c ; 1f"},
       {"nor do those after a closed one", "%% a %% b %%\n# c\n%% d %%", "1c"},
       {"a comment ends with its list item", "- %% a\n- b\n# c\n%% d %%", "1c"},
       {"a comment ends with its quote", "> %%\n> a\n\n# b\n%% c %%", "1b"},
       {"a comment that never closes is text", "100%%\n# a", "1a"},
       {"a comment ends even within a fence", "%%\n```\n%% a\n```\n# b", "1b"},
       {"comment marks in code open nothing", "`%%`\n# a\n`%%`", "1a"},
       {"not in math", "$$\n\n# a\n$$\n# b", "1b"},
       {"math opened within a line", "a $$\nx\n$$\n# b\n$$\ny\n$$", "1b"},
       {"a formula's line is no list item", "a $$\nx\n+ y\n$$\n# b\n$$\ny\n$$", "1b"},
       {"dollars in code open nothing", "a `$$`\n$$\nx\n$$\n# b\n$$\ny\n$$", "1b"},
       {"nor in an address", "http://a/$$\n$$\nx\n$$\n# b\n$$\ny\n$$", "1b"},
       {"prices", "Cafe $$\n# a\n$$ or $\n# b\nBar $$\n\n$$\n# c\n$$", "1a ; 1b"},
       {"not in HTML", "<div>\n# a\n\n# b\n<pre>\n\n# c\n</PRE>\n# d", "1b ; 1d"}});
}

TEST_CASE("links") {
  check_parse(
      [](const Note& note) {
        return describe_each(note.links(), [&](const Link& link) {
          return (link.embed ? "!" : "") + link_path(note.text(), link) + "," +
                 link_subpath(note.text(), link) + "," + std::string(note.text(link.alias));
        });
      },
      {{"wikilinks", "[[a]] ![[b.png|100]] [[c#d#e|f|g]] [[#^h]]",
        "a,, ; !b.png,,100 ; c,d#e,f|g ; ,^h,"},
       {"spaces around the path", "[[ a #b]]", "a,b,"},
       {"empty and escaped", "[[]] [[ ]] \\[\\[a\\]\\] \\![[b]]", "b,,"},
       {"nothing before the bar", "[[|a]]", "|a,,"},
       {"one line only", "[[a\nb]]", ""},
       {"the inner of nested ones", "[[a [[b]] c]] [[[d]]] [[e]f]]", "b,, ; d,, ; e]f,,"},
       {"no percent-decoding in a wikilink", "[[a%20b]]", "a%20b,,"},
       {"in a table", "| a |\n|---|\n| [[b\\|c]] |", "b,,c"},
       {"Markdown", "[t](a%20b.md#c%20d) ![u](<e f.png> \"g\") [v](h(i)\\).md 'j')",
        "a b.md,c d,t ; !e f.png,,u ; h(i)).md,,v"},
       {"a raw space", "[t](a b.md)", ""},
       {"URLs and empty destinations", "[a](https://b) [c](mailto:d) [e]() [f](//g)", ""},
       {"an image in a link", "[![a](b.png)](c.md)", "c.md,,![a](b.png) ; !b.png,,a"},
       {"references and footnotes", "[a][b] [^1](c) ^[d]\n\n[b]: e%20f.md#g\n[//]: # (h)",
        "e f.md,g,b"},
       {"entities", "[a](b&amp;c&#39;&#x41;&d;.md#e) [[f&amp;g]]", "b&c'A&d;.md,e,a ; f&amp;g,,"},
       {"a footnote's later paragraph", "[^1]: [[a]]\n\n    [[b]]", "a,, ; b,,"},
       {"not in code", "`[[a]]` ``b ` [[c]]`` ` [[d]]\n\n    [[e]]\n```\n[[f]]\n```", "d,,"},
       {"indentation that continues an item", "- a\n\n    [[b]]\n\nc\n    [[d]]", "b,, ; d,,"},
       {"a fence in a quote", "> ```\n> [[a]]\n> ```\n> [[b]]", "b,,"},
       {"in comments", "%% [[a]] %%\n%%\n    [[b]]\n```\n[[c]]\n```\n%%", "a,, ; b,,"},
       {"not in HTML", "a <!-- [[b]] --> <i title=\"[[c]]\">[[d]]</i>\n\n<div>[[e]]</div>", "d,,"},
       {"not in math", "$[[a]]$ $$ [[b]] $$\n\n$5 [[c]] $10", "c,,"},
       {"dollars in URLs", "http://a/$b [[c]] http://d/$e", "c,,"}});
}

TEST_CASE("math ends with its table cell") {
  CHECK(Note::scan("|a|b|c|\n|-|-|-|\n| $$ | [[A]] | $$ |\n|$5|[[B]]|7$|\n").links().size() == 2);
  CHECK(Note::scan("|a|b|\n|-|-|\n|$5|$x\\|[[A]]$|\n").links().empty());
}

TEST_CASE("tags") {
  check_parse(
      [](const Note& note) {
        return describe_each(note.inline_tags(), [](const Tag& tag) { return tag.name; });
      },
      {{"names", "#a/b-c_d #3d #2025 #读书 #🌱 # #", "a/b-c_d ; 3d ; 读书 ; 🌱"},
       {"ends", "#a, #b. #c—d #e\u00A0f #g⸺h", "a ; b ; c ; e ; g"},
       {"after markup", "**#a** _#b_ <br>#c [[x]]#d \\[#e #f#g ==#h== `x`#i",
        "a ; b ; c ; d ; e ; f ; g ; h ; i"},
       {"an underscore closes only open emphasis", "_x #a_ #b_ c_#d", "a ; b_"},
       {"after wide spaces", "a\u00A0#b\u3000#c", "b ; c"},
       {"in quotes", ">#a\n> >#b\n\nc>#d", "a ; b"},
       {"after a cell's bar", "|#a|\n|-|\n|#b|\n\nc|#d", "a ; b"},
       {"not after text", "x#a (#b) \"#c\" \\#d &#e; https://f/#g", ""},
       {"in a link's text", "[#a #b](c#d) ![ #e](f) [[g #h]] [#i]", "a ; b"},
       {"in headings and comments", "# a #b\n%%\n#c\n%%", "b ; c"},
       {"not in the frontmatter", "---\na: b #c\n---\n", ""}});
}

TEST_CASE("tasks") {
  check_parse(
      [](const Note& note) {
        return describe_each(note.tasks(), [&](const Task& task) {
          return std::string(note.text(task.mark)) + ":" + std::string(note.text(task.text));
        });
      },
      {{"markers", "- [ ] a\n* [x] b \n1. [/] c\n2) [✓] d", " :a ; x:b ; /:c ; ✓:d"},
       {"any depth", "- a\n\t- [ ] b\n\t\t\t\t- [ ] c\n> - [ ] d", " :b ;  :c ;  :d"},
       {"not boxes", "- [] a\n- [xx] b\n- [x](c)\n[ ] d\n- e\n  [ ] f", ""},
       {"not in code or comments", "```\n- [ ] a\n```\n%%\n- [ ] b\n%%\n<!--\n- [ ] c\n-->", ""}});
}

TEST_CASE("list items") {
  check_parse(
      [](const Note& note) {
        return describe_each(note.list_items(), [&](const ListItem& item) {
          return (item.parent ? std::to_string(*item.parent) : "") + "," +
                 (item.task ? std::string(note.text(note.tasks()[*item.task].mark)) : "") + "," +
                 std::string(note.text({item.marker, item.end}));
        });
      },
      {{"children", "- a\n\t- [x] b\n\n  c\n\n- d\n\ne",
        ",,- a\n\t- [x] b\n\n  c ; 0,x,- [x] b ; ,,- d"},
       {"in a quote", "> - a\n>   > 1. b\n>\n> c", ",,- a\n>   > 1. b ; 0,,1. b"},
       {"an empty one", "-\n- a\n^id", ",,- ; ,,- a"}});
}

TEST_CASE("link definitions and their uses") {
  check_parse(
      [](const Note& note) {
        auto found = describe_each(note.link_definitions(), [&](const LinkDefinition& definition) {
          return std::string(note.text(definition.label)) + "=" +
                 std::string(note.text(definition.destination));
        });
        for (const LinkUse& use : note.link_uses()) {
          found.push_back(std::string(note.text(use.range)) + std::to_string(use.definition));
        }
        return found;
      },
      {{"three forms", "[t][A  b] ![c][] [c] [d] [e][f]\n\n[a b]: x%20y.md#z \"T\"\n[c]: <p q.png>",
        "a b=x%20y.md#z ; c=p q.png ; [t][A  b]0 ; ![c][]1 ; [c]1"},
       {"a URL", "[a]: https://b\n(title)\n[a]", "a=https://b ; [a]0"},
       {"over lines in a quote", "> [a]:\n> b.md\n> [c]: d.md", "a=b.md ; c=d.md"},
       {"the first of two", "[a]: b\n[A]: c\n\n[A]", "a=b ; A=c ; [A]0"},
       {"other syntax comes first", "[a](b) [[a]] `[a]`\n\n[a]: c", "a=c"},
       {"none", "a\n[b]: c\n\n[d]: e f\n\n[g]: [[h]]\n\n[^i]: j\n\n    k\n\n```\n[l]: m\n```",
        ""}});
}

TEST_CASE("addresses in HTML, and Obsidian's own") {
  check_parse(
      [](const Note& note) {
        auto found = describe_each(note.links(), [&](const Link& link) {
          return (link.embed ? "!" : "") + link_path(note.text(), link);
        });
        for (const Range& url : note.app_urls()) found.emplace_back(note.text(url));
        return found;
      },
      {{"inline", "a <IMG alt=\"src\" SRC='b c.png'> <a href=d.md>e</a>", "!b c.png ; d.md"},
       {"no files", "<a href=\"#a\"> <img src=\"https://b\"> <img src>", ""},
       {"Obsidian's", "[a](obsidian://b) <obsidian://c> (obsidian://d). <a href=obsidian://e>",
        "obsidian://b ; obsidian://c ; obsidian://d ; obsidian://e"},
       {"in a block", "<div>\n<video\n  poster=\"a\" src=\"b\">\n</div>", "!a ; !b"},
       {"not in code or comments",
        "`<img src=a>` <!-- <img src=b> -->\n\n<p><!-- <img src=c> --><img src=d>\n\n<!-- <img "
        "src=e>",
        "!d"}});
}

TEST_CASE("footnotes") {
  check_parse(
      [](const Note& note) {
        auto found = describe_each(note.footnote_references(),
                                   [&](const Footnote& use) { return note.text(use.label); });
        for (const Footnote& definition : note.footnote_definitions()) {
          found.emplace_back(note.text(definition.range));
        }
        return found;
      },
      {{"several paragraphs", "a[^1] `[^2]` ^[c] [^d e]\n\n[^1]: f[^g]\n\n    h\n\ni\n[^g]: j\n",
        "1 ; g ; [^1]: f[^g]\n\n    h ; [^g]: j"}});
}

TEST_CASE("code without its margins") {
  check_parse(
      [](const Note& note) {
        auto found = describe_each(note.code_blocks(), [&](const CodeBlock& block) {
          const CodeBody body(note, block);
          for (std::size_t at = 0; at < body.text().size(); ++at) {
            if (body.text()[at] != '\n') CHECK(note.text()[body.source(at)] == body.text()[at]);
          }
          return std::string(code_language(note, block)) + ":" + body.text();
        });
        for (const CodeSpan& span : note.code_spans()) found.emplace_back(note.text(span.content));
        return found;
      },
      {{"plain", "```base x\na\n  b\n```", "base:a\n  b\n"},
       {"in a callout", "> [!note]\n> ```q\n> a\n>\n>   > b\n> ```", "q:a\n\n  > b\n"},
       {"in a list", "- a\n\t```q\n\tb\n\t\tc\n\n\t```", "q:b\n\tc\n\n"},
       {"empty and unclosed", "```\n```\n ~~~\n  a", ": ; : a\n"},
       {"spans", "`= a` ``b ` c`` `d", "= a ; b ` c"}});
}

TEST_CASE("the lanes of a Kanban board") {
  const std::string rest =
      "## A\n- a\n\n***\n\n## Archiv\n- b\n\n%% kanban:settings\n```\n{}\n```\n%%";
  check_parse(
      [](const Note& note) {
        return describe_each(note.headings(), [&](const Heading& heading) {
          return note.text({heading.range.end, heading.section_end});
        });
      },
      {{"a board", "---\nkanban-plugin: board\n---\n" + rest, "- a\n\n ; - b\n\n"},
       {"another note", rest, "- a\n\n***\n\n ; - b\n\n%% kanban:settings\n```\n{}\n```\n%%"}});
}

TEST_CASE("block ids") {
  check_parse(
      [](const Note& note) {
        return describe_each(note.blocks(), [&](const Block& block) {
          return std::string(note.text(block.id)) + "=" + std::string(note.text(block.text));
        });
      },
      {{"a paragraph", "a\nb ^c-1_d \n\ne^f\n\ng ^h i", "c-1_d=a\nb"},
       {"only at the paragraph's end", "a ^b\nc", ""},
       {"a list item", "- a ^b\n  - [ ] c ^d\n- e", "b=a ; d=c"},
       {"a whole list", "a\n\n- b\n  - c\n\n- d\n\n^e", "e=- b\n  - c\n\n- d"},
       {"but not a list of another kind", "- a\n\n1. b\n\n^c", "c=1. b"},
       {"a whole quote", "> a\n> b\n^c", "c=> a\n> b"},
       {"a table", "a\n|b|\n|-|\n|c|\n^d", "d=|b|\n|-|\n|c|"},
       {"code", "```\na ^b\n```\n\n^c", "c=```\na ^b\n```"},
       {"under an item's text", "- a\n- b\n  ^c", "c=b"}});
}

TEST_CASE("a drawing's data") {
  const std::string head = "---\nexcalidraw-plugin: parsed\n---\n";
  const std::string scene = "## Drawing\n```json\n{\"a\":\"[[no]]\"}\n```\n%%";
  const std::string json = "{\"a\":\"[[no]]\"}\n";
  check_parse(
      [](const Note& note) -> std::vector<std::string> {
        if (!note.drawing()) return {"none"};
        const DrawingMap& map = *note.drawing();
        const auto part = [&](std::optional<Range> range) {
          return range ? std::string(note.text(*range)) : "-";
        };
        return {part(map.back), part(map.text_elements), part(map.embedded_files), part(map.scene),
                std::to_string(note.links().size())};
      },
      {{"as the plugin writes it",
        head + "a\n\n# Excalidraw Data\n\n## Text Elements\n[[b]] ^12345678\n\n%%\n" + scene,
        "a\n\n ; [[b]] ^12345678\n\n ; - ; " + json + " ; 1"},
       {"all hidden", head + "a\n#\n%%\n# Excalidraw Data\n## Text Elements\n" + scene,
        "a\n ;  ; - ; " + json + " ; 0"},
       {"a comment of the user's above", head + "%%\na\n%%\n# Excalidraw Data\n%%\n" + scene,
        "%%\na\n%%\n ; - ; - ; " + json + " ; 0"},
       {"old headings", head + "# Text Elements\na\n# Embedded files\nb: [[c]]\n%%\n" + scene,
        " ; a\n ; b: [[c]]\n ; " + json + " ; 1"},
       {"a glued heading", head + "a# Excalidraw Data\n%%\n" + scene,
        "a ; - ; - ; " + json + " ; 0"},
       {"bare JSON", head + "a\n# Drawing\n{\"b\":1}\n", "a\n ; - ; - ; {\"b\":1} ; 0"},
       {"no data yet", head + "# Drawing\nby hand", "# Drawing\nby hand ; - ; - ;  ; 0"},
       {"a false property", "---\nexcalidraw-plugin: false\n---\n" + scene, "none"},
       {"a mere mention", "---\na: excalidraw-plugin\n---\n" + scene, "none"}});
}

}  // namespace
}  // namespace vc::notes
