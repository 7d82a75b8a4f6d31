#include "drawing/edit/drawing.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/format/label_text.h"
#include "drawing/scene/graph_view.h"
#include "drawing/scene/labels.h"
#include "notes/parse/note.h"

namespace vc::drawing {
namespace {

// The plugin reads its version from here, and treats any other source as a file from 2023.
constexpr std::string_view kPluginSource =
    "https://github.com/zsviczian/obsidian-excalidraw-plugin/releases/tag/2.26.4";

// An entry whose id has the wrong length ends nothing, and so sticks to the front of the next.
std::string_view without_glued_entries(const Scene& scene, std::string_view entry) {
  for (std::size_t end = entry.rfind("\n\n"); end != std::string_view::npos && end > 0;
       end = entry.rfind("\n\n", end - 1)) {
    const std::size_t caret = entry.find_last_of("^\n", end - 1);
    if (caret == std::string_view::npos || entry[caret] != '^') continue;
    if (scene.find(entry.substr(caret + 1, end - caret - 1)) != nullptr)
      return entry.substr(end + 2);
  }
  return entry;
}

// The plugin copies a text's first link into its `link`, which the Markdown does not list.
void follow_own_link(Element& text, std::string_view raw) {
  const std::string_view link = text.get(field::kLink);
  if (link.empty() || !contains(raw_text(text), link) || contains(raw, link)) return;
  const std::vector<notes::Link> links = notes::scan_inline_links(raw);
  const std::string_view first = links.empty() ? "" : links.front().range.of(raw);
  text.set(field::kLink, first.substr(first.starts_with('!') ? 1 : 0));
}

// Entries keep their order in the file, and new ones follow.
void sort_as_before(std::vector<MarkdownEntry>& entries, const std::vector<MarkdownEntry>& before) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (const MarkdownEntry& entry : before) places.emplace(entry.id, places.size());
  std::ranges::stable_sort(entries, {}, [&](const MarkdownEntry& entry) {
    const auto found = places.find(entry.id);
    return found == places.end() ? places.size() : found->second;
  });
}

}  // namespace

Drawing::Drawing(DrawingFile file, Scene scene)
    : file_(std::move(file)), scene_(std::move(scene)), embedded_files_(file_.lists().files) {}

Result<Drawing> Drawing::parse(std::string_view path, std::string_view bytes) {
  VC_TRY(DrawingFile file, DrawingFile::parse(path, bytes));
  Result<Scene> scene = Scene::parse(file.scene_json());
  if (!scene) {
    Error error = std::move(scene).error();
    if (file.is_markdown()) {
      error.message += " The scene starts on line " + std::to_string(file.scene_line()) + ".";
    }
    return error;
  }
  Drawing drawing(std::move(file), *std::move(scene));
  VC_CHECK(drawing.adopt_markdown());
  return drawing;
}

Drawing Drawing::blank(std::string_view path, bool compressed, std::string_view replaced) {
  DrawingFile file = DrawingFile::blank(path, compressed, replaced);
  Scene scene = Scene::blank(file.is_markdown() ? kPluginSource : "vaultcarver");
  return {std::move(file), std::move(scene)};
}

Result<void> Drawing::adopt_markdown() {
  std::unordered_set<std::string_view> linked;
  for (const auto& [id, link] : file_.lists().links) linked.insert(id);
  for (const auto& [id, entry] : file_.lists().texts) {
    Element* element = scene_.find(id);
    if (element == nullptr) continue;
    if (element->is_text()) {
      VC_CHECK(adopt_text(*element, entry));
    } else if (!linked.contains(id)) {
      adopt_link(*element, entry);  // as old files list them
    }
  }
  for (const auto& [id, link] : file_.lists().links) {
    if (Element* element = scene_.find(id)) adopt_link(*element, link);
  }
  return {};
}

Result<void> Drawing::adopt_text(Element& text, std::string_view listed) {
  if (listed == raw_text(text) && listed == unwrapped_text(text)) return {};
  const std::string raw = to_valid_utf8(without_glued_entries(scene_, listed));
  if (raw == raw_text(text) && (has_link_markup(raw) || raw == unwrapped_text(text))) return {};
  // The Markdown has no way to hold a carriage return.
  if (raw.empty() || raw == replace_all(raw_text(text), "\r\n", "\n")) return {};
  stale_.push_back(&text);
  follow_own_link(text, raw);
  // What a transclusion shows is in another note, and did not change with the link's spelling.
  if (contains(raw, "![[") && contains(raw_text(text), "![[") && text.has(field::kRawText)) {
    text.set(field::kRawText, raw);
    return {};
  }
  set_words(text, raw);
  Element* container = scene_.container_of(text);
  if (container == nullptr || container->is_arrow()) return fit_text(scene_, text);
  VC_TRY(const bool grew, grow_to_hold(*container, text));
  if (grew) outgrown_.push_back(container);
  return {};
}

void Drawing::adopt_link(Element& element, std::string_view listed) {
  if (element.get(field::kLink) == listed) return;
  element.set(field::kLink, to_valid_utf8(listed));
  stale_.push_back(&element);
}

void Drawing::set_words(Element& text, std::string_view raw) const {
  const std::string words(raw);
  const bool hides_markup = file_.is_markdown() && !file_.shows_markup();
  const std::string shown = hides_markup ? shown_text(words) : words;
  text.set(field::kOriginalText, shown.empty() ? words : shown);
  if (file_.is_markdown() || text.has(field::kRawText)) text.set(field::kRawText, words);
}

std::string_view Drawing::embedded_file(std::string_view file_id) const {
  const auto found = std::ranges::find(embedded_files_, file_id, &MarkdownEntry::id);
  return found == embedded_files_.end() ? std::string_view() : found->value;
}

void Drawing::embed_file(std::string_view file_id, std::string_view value) {
  const auto found = std::ranges::find(embedded_files_, file_id, &MarkdownEntry::id);
  if (found == embedded_files_.end()) {
    embedded_files_.push_back({std::string(file_id), std::string(value)});
  } else {
    found->value = value;
  }
}

MarkdownLists Drawing::current_lists() const {
  std::unordered_set<std::string_view> listed_links;
  for (const auto& [id, link] : file_.lists().links) listed_links.insert(id);
  MarkdownLists lists;
  std::unordered_set<std::string_view> shown_files;
  for (const Element* element : scene_.live()) {
    const std::string id(element->id());
    if (element->is_image()) shown_files.insert(element->get(field::kFileId));
    if (scene_.find(id) != element) continue;
    // What the Markdown cannot hold stays in the scene alone, where the plugin still finds it.
    const std::string_view raw = element->is_text() ? raw_text(*element) : "";
    if (!raw.empty() && is_listable_id(id) && !breaks_entries(raw)) {
      lists.texts.push_back({id, replace_all(raw, "\r\n", "\n")});
    }
    const std::string_view link = element->get(field::kLink);
    if (link.empty() || contains(link, "\n") || breaks_entries(link)) continue;
    if (listed_links.contains(id) || (is_listable_id(id) && !contains(raw, link))) {
      lists.links.push_back({id, std::string(link)});
    }
  }
  sort_as_before(lists.texts, file_.lists().texts);
  sort_as_before(lists.links, file_.lists().links);
  lists.files = embedded_files_;
  std::erase_if(lists.files,
                [&](const MarkdownEntry& file) { return !shown_files.contains(file.id); });
  return lists;
}

std::string Drawing::save() {
  scene_.seal();
  return file_.write(scene_.dump(file_.indent()), current_lists());
}

}  // namespace vc::drawing
