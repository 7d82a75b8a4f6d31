// The files of the vault that a canvas shows.
#pragma once

#include <string_view>

#include "drawing/canvas/picture.h"
#include "drawing/files/store.h"

namespace vc::drawing {

// By its exact path, as Obsidian finds it.
CardFile read_card_file(const vault::VaultReader& files, const Card& card);

// Any file that a caller's path or wikilink names, with its subpath. Only a picture has a size.
Result<VaultImage> find_card_file(const VaultAccess& vault, std::string_view canvas_path,
                                  std::string_view given);

}  // namespace vc::drawing
