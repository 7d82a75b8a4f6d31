// The wrapping round a scene: a plain JSON file, or a Markdown note in any of the forms that the
// Obsidian plugin has written. It remembers the form, so that an edit changes only the content.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "drawing/format/markdown_lists.h"

namespace vc::drawing {

class DrawingFile {
 public:
  // Fails with `drawing_invalid`, saying where, or `limit_exceeded`. A note that holds a scene but
  // lacks the frontmatter key is accepted: see is_marked.
  static Result<DrawingFile> parse(std::string_view path, std::string_view bytes);

  // A new file. A Markdown one keeps the frontmatter and back of `replaced`, if that is a drawing.
  static DrawingFile blank(std::string_view path, bool compressed, std::string_view replaced = {});

  bool is_markdown() const { return markdown_; }
  // Whether Obsidian opens it as a drawing.
  bool is_marked() const { return marked_; }
  // Adds the frontmatter key. False if it is there with a value that turns the plugin off.
  bool mark();
  // Whether the plugin shows links as their markup.
  bool shows_markup() const { return shows_markup_; }
  // Whether the plugin's stricter reading fails on the fence, which writing mends.
  bool has_loose_fence() const { return loose_fence_; }

  // The frontmatter and the back of the note.
  const std::string& header() const { return header_; }
  const MarkdownLists& lists() const { return lists_; }
  const std::string& scene_json() const { return scene_json_; }
  // The line of the file on which the scene starts, from 1.
  std::size_t scene_line() const { return scene_line_; }
  // One step of indentation in the JSON; empty if it is all on one line.
  const std::string& indent() const { return indent_; }

  // The file's bytes with another content.
  std::string write(std::string_view scene_json, const MarkdownLists& lists) const;

 private:
  static Result<DrawingFile> parse_markdown(std::string_view text);
  static DrawingFile parse_plain(std::string_view bytes);
  void use_current_layout(bool hidden);

  // A file is: header_, data_opening_, the lists, scene_opening_, the scene, closing_.
  std::string header_;
  std::string data_opening_;  // these two with LF line ends
  std::string scene_opening_;
  std::string closing_;
  MarkdownLists lists_;
  std::string scene_json_;
  std::size_t scene_line_ = 1;
  std::string indent_ = "\t";
  bool markdown_ = true;
  bool marked_ = true;
  bool shows_markup_ = false;
  bool loose_fence_ = false;
  bool compressed_ = false;
  bool crlf_ = false;
};

// `drawing_invalid`, with the usual remedy.
Error damaged_drawing(std::string cause);
Error not_a_drawing();

}  // namespace vc::drawing
