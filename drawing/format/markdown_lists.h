// The texts, links and embedded files that a Markdown drawing lists above its scene. Obsidian
// indexes and rewrites these, so where they differ from the scene, they are right.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vc::drawing {

// The plugin finds entries by ids of exactly this length.
inline constexpr std::size_t kListedIdLength = 8;

struct MarkdownEntry {
  std::string id;
  std::string value;

  bool operator==(const MarkdownEntry&) const = default;
};

struct MarkdownLists {
  std::vector<MarkdownEntry> texts{};  // by element id
  std::vector<MarkdownEntry> links{};  // by element id
  std::vector<MarkdownEntry> files{};  // by an image's `fileId`
  bool misspaced = false;              // a missing or extra blank line would garble a text

  // Each takes the lines below a section's heading, with LF line ends.
  static MarkdownLists parse(std::string_view text_elements, std::string_view element_links,
                             std::string_view embedded_files);

  // All that follows the "Text Elements" heading. Further headings start with `heading_marks`.
  std::string write(std::string_view heading_marks) const;
};

// Whether the Markdown lists can name an element with this id.
bool is_listable_id(std::string_view id);

// Where the `^id` that ends an entry begins, if `line` ends in one.
std::optional<std::size_t> marker_start(std::string_view line);

}  // namespace vc::drawing
