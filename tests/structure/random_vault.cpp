#include "tests/structure/random_vault.h"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <set>
#include <vector>

#include "base/text/codec.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/formats/formats.h"

namespace vc::testing {
namespace {

constexpr std::size_t kFilesPerVault = 24;

class LinkWriter {
 public:
  LinkWriter(Random& random, const std::vector<std::string>& paths, std::string source)
      : random_(random), paths_(paths), source_(std::move(source)) {}

  std::string wikilink(std::string_view bar = "|") {
    const std::string target = path() + subpath();
    return fmt::format("[[{}{}]]", target, random_.one_in(3) ? std::string(bar) + "alias" : "");
  }

  std::string any_link() {
    const std::string embed = random_.one_in(4) ? "!" : "";
    if (random_.one_in(2)) return embed + wikilink();
    const std::string target = path() + subpath();
    const std::string title = random_.one_in(4) ? " \"title\"" : "";
    if (random_.one_in(3)) return fmt::format("{}[text](<{}>{})", embed, target, title);
    return fmt::format("{}[text]({}{})", embed, percent_encode(target, "/#^"), title);
  }

  const std::string& any_file() { return random_.pick(paths_); }

 private:
  std::string path() {
    std::string target = any_file();
    if (notes::is_note_path(target) && !random_.one_in(3)) target = without_extension(target);
    const std::filesystem::path folder = "/" + std::string(parent_folder(source_));
    std::string relative = std::filesystem::path("/" + target).lexically_relative(folder);
    switch (random_.below(9)) {
      case 0:
        return target;
      case 1:
        return "/" + target;
      case 2:
        return relative.starts_with("../") ? relative : "./" + relative;
      case 3:
        return relative;
      case 4:
        return target.substr(target.find('/') + 1);
      case 5:
        return to_lower(file_name(target));
      case 6:
        return random_stem(random_);
      default:
        return std::string(file_name(target));
    }
  }

  std::string subpath() {
    if (random_.one_in(2)) return "";
    if (random_.one_in(3)) return "#^" + random_block_id(random_);
    const std::string parent = random_.one_in(3) ? "#" + random_heading(random_) : "";
    return parent + "#" + random_heading(random_);
  }

  Random& random_;
  const std::vector<std::string>& paths_;
  std::string source_;
};

// Each <<name>> is replaced by a fresh draw, in the order of the text.
std::string filled(std::string_view pattern, Random& random, LinkWriter& links) {
  std::string text;
  for (std::size_t open = 0; (open = pattern.find("<<")) != std::string_view::npos;) {
    const std::size_t close = pattern.find(">>", open);
    const std::string_view name = pattern.substr(open + 2, close - open - 2);
    text += pattern.substr(0, open);
    if (name == "link") text += links.any_link();
    if (name == "wikilink") text += links.wikilink();
    if (name == "cell") text += links.wikilink("\\|");
    if (name == "single") text += replace_all(links.wikilink(), "'", "''");
    if (name == "file") text += links.any_file();
    if (name == "heading") text += random_heading(random);
    if (name == "block") text += random_block_id(random);
    pattern.remove_prefix(close + 2);
  }
  return text += pattern;
}

constexpr std::string_view kNotePattern = R"(---
up: "<<wikilink>>" # kept
related:
  - '<<single>>'
tags: [red, green/dark]
---
# <<heading>>
<<link>> and <<link>> #red ^<<block>>

## <<heading>>
- <<link>> `<<wikilink>>` [[#<<heading>>]] ^<<block>>

| a | b |
|---|---|
| <<cell>> | #green |

# <<heading>>
> <<link>> %% <<link>> %%
)";

constexpr std::string_view kDrawingPattern = R"(---
excalidraw-plugin: parsed
---
<<link>>

# Excalidraw Data

## Text Elements
<<wikilink>> ^aaaaaaaa

## Element Links
bbbbbbbb: <<wikilink>>

%%
## Drawing
```json
{"type":"excalidraw","version":2,"elements":[],"appState":{},"files":{}}
```
%%)";

constexpr std::string_view kCanvasPattern = R"({"nodes":[
 {"id":"a","type":"file","file":"<<file>>","subpath":"#<<heading>>"},
 {"id":"b","type":"text","text":"See\n<<wikilink>> and <<wikilink>>"},
 {"id":"c","type":"group","background":"<<file>>"}]})";

constexpr std::string_view kPlainDrawingPattern =
    R"({"type":"excalidraw","elements":[{"id":"a","type":"ellipse","link":"<<wikilink>>"}]})";

std::string_view pattern_for(std::string_view path) {
  if (path.ends_with(".excalidraw.md")) return kDrawingPattern;
  if (path.ends_with(".excalidraw")) return kPlainDrawingPattern;
  if (path.ends_with(".canvas")) return kCanvasPattern;
  return path.ends_with(".md") ? kNotePattern : "picture";
}

}  // namespace

std::string random_folder(Random& random) {
  static constexpr std::array kNames{"a", "b", "ab", "Plan", "é (2)"};
  std::string folder;
  for (std::size_t depth = random.below(4); depth > 0; --depth) {
    folder = join_path(folder, random.pick(kNames));
  }
  return folder;
}

std::string random_stem(Random& random) {
  static constexpr std::array kStems{"Plan", "plan",    "Log",     "Log",
                                     "v1.2", "It's (ü", "Log.png", "Log.md"};
  return random.pick(kStems);
}

std::string random_heading(Random& random) {
  static constexpr std::array kHeadings{"One", "Two", "two", "Three and 4", "Why (not)?"};
  return random.pick(kHeadings);
}

std::string random_block_id(Random& random) {
  static constexpr std::array kIds{"x1", "X1", "x10", "y"};
  return random.pick(kIds);
}

Files random_vault(Random& random) {
  static constexpr std::array kEndings{".md",
                                       ".md",
                                       ".md",
                                       ".md",
                                       ".md",
                                       ".png",
                                       ".canvas",
                                       ".excalidraw",
                                       ".excalidraw.md",
                                       ".excalidraw.png"};
  std::vector<std::string> paths;
  std::set<std::string> taken;
  while (paths.size() < kFilesPerVault) {
    std::string path = random_folder(random);
    path = join_path(path, random_stem(random));
    path += random.pick(kEndings);
    if (taken.insert(fold_case(path)).second) paths.push_back(path);
  }
  Files files;
  for (const std::string& path : paths) {
    LinkWriter links(random, paths, path);
    files[path] = filled(pattern_for(path), random, links);
    if (random.one_in(5)) files[path] = replace_all(files[path], "\n", "\r\n");
  }
  return files;
}

}  // namespace vc::testing
