// Drawings as files of a vault.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/progress.h"
#include "base/result.h"
#include "drawing/edit/drawing.h"
#include "drawing/edit/editor.h"
#include "notes/index/view.h"
#include "vault/transaction.h"

namespace vc::drawing {

// What a drawing's surroundings are read through. The index is asked for only when a name must be
// looked up, so that most calls never wait for it.
struct VaultAccess {
  const vault::VaultReader& files;
  std::function<Result<notes::IndexView>()> index;
  const Progress* progress = nullptr;  // hears of renders, and may cancel them
};

bool is_canvas_path(std::string_view path);

// The file that a caller's `path` means, not yet through the gate. Without a drawing's extension
// it gets ".excalidraw.md", unless it names a note that is a drawing.
std::string drawing_path(const vault::VaultReader& files, std::string_view given);

// The same for a drawing that should exist, so that an ordinary note is refused as such.
std::string existing_drawing_path(const vault::VaultReader& files, std::string_view given);

// Fails with `note_missing`, suggesting the drawings beside it.
Result<std::string> read_drawing_bytes(const vault::VaultReader& files,
                                       const policy::ReadPath& path);

// Fails with `drawing_invalid` unless Obsidian would open these bytes as a drawing.
Result<Drawing> open_drawing(std::string_view path, std::string_view bytes);

// An empty drawing in the form that the vault's settings ask for.
Drawing new_drawing(const vault::VaultReader& files, std::string_view path,
                    std::string_view replaced = {});

// The readable file that a link in the drawing at `source` leads to. One out of scope is missing.
Result<policy::ReadPath> linked_file(const VaultAccess& vault, std::string_view source,
                                     std::string_view link_path);

// `vault` must outlive the finder. For a canvas it finds any file.
ImageFinder image_finder(const VaultAccess& vault, std::string source);

// What an image element shows: a vault path as the drawing spells it, an address or a formula.
std::string image_file_of(const Drawing& drawing, const Element& image);

// Stages the drawing, if it has changed, and the pictures that were exported beside it. Gives a
// warning for each of those that had to be left as it was.
Result<std::vector<std::string>> save_drawing(vault::Transaction& transaction,
                                              const VaultAccess& vault,
                                              const policy::WritePath& path, Drawing& drawing);

}  // namespace vc::drawing
