// Finds what Excalidraw or the Obsidian plugin would drop, repair or show wrongly in a drawing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "drawing/edit/drawing.h"
#include "notes/index/view.h"

namespace vc::drawing {

struct Problem {
  std::string kind;  // listed in docs/drawings.md
  std::string id;    // the caller's or the element's; empty for the file as a whole
  std::string detail;
  bool repaired = false;

  // Markdown that is ahead of the scene, as after a move, is worth a mention and no more.
  bool is_fault() const { return kind != "stale"; }
};

// With `repair`, also mends in `drawing` whatever has one right answer.
Result<std::vector<Problem>> check_drawing(Drawing& drawing, bool repair);

// The links and images of the drawing at `path` that lead nowhere.
std::vector<Problem> check_drawing_links(const notes::IndexView& index, std::string_view path,
                                         const Drawing& drawing);

// Both checks on a file's bytes. A damaged drawing has the one problem `unreadable`; a note that is
// no drawing at all fails with `drawing_invalid`. May be called from several threads.
Result<std::vector<Problem>> validate_drawing(const notes::IndexView& index, std::string_view path,
                                              std::string_view bytes);

}  // namespace vc::drawing
