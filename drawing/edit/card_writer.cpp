#include "drawing/edit/card_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text/unicode.h"
#include "drawing/canvas/card_text.h"
#include "drawing/canvas/fitting.h"
#include "drawing/edit/growth_space.h"
#include "drawing/edit/part_writer.h"
#include "drawing/edit/positions.h"

namespace vc::drawing {
namespace {

// As Obsidian makes the card of a note or a web page.
constexpr double kPageCardSide = 400;

// A picture keeps its proportions, whichever side is given.
Size picture_card_size(Size picture, const NodePatch& patch) {
  double scale = std::min(1.0, kPageCardSide / std::max(picture.width, picture.height));
  if (patch.height) scale = *patch.height / picture.height;
  if (patch.width) scale = *patch.width / picture.width;
  return {std::max(20.0, std::round(picture.width * scale)),
          std::max(20.0, std::round(picture.height * scale))};
}

Result<void> write_card_content(OpenEdit& edit, Element& node, NodePatch patch, bool is_fresh) {
  const Card old = is_fresh ? Card{} : card_of(node);
  Size picture;
  if (!patch.file.value_or("").empty() && patch.file != old.file() && edit.find_image) {
    VC_TRY(const VaultImage found, edit.find_image(*patch.file));
    patch.file = found.path;
    picture = found.size;
    // These were made from the file as it was spelt.
    if (is_fresh) patch.label = patch.link = std::nullopt;
  }
  if (is_fresh && patch.file) patch.link.reset();
  VC_TRY(const Card card, changed_card(old, patch, edit.warnings));
  store_card(node, card);

  const Box box = node.box();
  Size size = box.size();
  if (is_fresh && card.kind == CardKind::text) {
    VC_TRY(size, card_size(card.content, patch.width));
  } else if (is_fresh) {
    size = picture.empty() ? Size{kPageCardSide, kPageCardSide} : picture_card_size(picture, patch);
  } else if (card.kind == CardKind::text && card != old && !patch.height) {
    // It keeps its width, and grows only for more lines than it had and than it can show.
    const double width = patch.width.value_or(size.width);
    VC_TRY(const Size before, card_size(old.content, size.width));
    VC_TRY(const Size needed, card_size(card.content, width));
    const Box grown{box.x, box.y, width, needed.height};
    if (needed.height > std::max(before.height, size.height)) {
      if (!node.tag(tags::kName).empty() || GrowthSpace(edit.scene, node, grown).allows(grown)) {
        size.height = needed.height;
      } else {
        edit.warn(
            fmt::format("The card {} has no room to grow, so its text scrolls. It needs the "
                        "height {:.0f}.",
                        quote(patch.id), needed.height));
      }
    }
  }
  node.set(field::kWidth, patch.width.value_or(size.width));
  node.set(field::kHeight, patch.height.value_or(size.height));
  return {};
}

}  // namespace

Result<void> write_card(OpenEdit& edit, Element& node, const NodePatch& patch, bool is_fresh) {
  if (patch.shape == NodeShape::image) {
    return Error(Errc::invalid_arguments,
                 fmt::format("The node {} is an image without a file.", quote(patch.id)),
                 "Give it a file of the vault.");
  }
  const Figure before = node.figure();
  VC_CHECK(write_card_content(edit, node, patch, is_fresh));
  if (patch.color) VC_CHECK(write_color(edit, node, *patch.color));
  VC_CHECK(write_membership(edit, node, patch, is_fresh));
  write_position(edit, node, patch, before);
  return {};
}

}  // namespace vc::drawing
