// What an undo does to drawings and to the pictures that were exported from them.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "drawing/files/store.h"
#include "vault/undo/request.h"

namespace vc::drawing {

// For one undo. A picture is never merged: it gets its earlier bytes, or is drawn again.
class DrawingUndo {
 public:
  // Whether `revert` must take this edit back.
  static bool handles(std::string_view path, std::string_view before, std::string_view after);
  // Nothing for a conflict.
  std::optional<std::string> revert(std::string_view path, std::string_view before,
                                    std::string_view after, std::string_view current);

  // Call it once all is staged. A picture that has changed since, and not with a drawing that was
  // reverted, gives `conflict` or joins the skipped files.
  Result<void> renew_exports(vault::Transaction& transaction, const VaultAccess& vault,
                             bool skips_conflicts, vault::UndoOutcome& outcome) const;

 private:
  std::set<std::string> drawings_;
  std::map<std::string, bool> is_picture_restored_;
};

}  // namespace vc::drawing
