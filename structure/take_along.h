// For an undo: makes the references that have come to rely on a change follow it back.
#pragma once

#include <optional>
#include <utility>

#include "structure/rewrite/rewriter.h"
#include "vault/undo/request.h"

namespace vc::structure {

// Serves one undo, on the context's transaction.
class TakeAlong : public vault::UndoAdvisor {
 public:
  explicit TakeAlong(PlanContext context) : context_(std::move(context)) {}

  Result<void> prepare_for_moves() override;
  Result<bool> follow(std::span<const vault::PathMove> moves,
                      const std::function<bool(std::string_view)>& is_restored) override;
  Result<bool> rename(const vault::Renaming& renaming) override;

  // Once the undo is staged: leads links after the headings and blocks that have gone back to
  // another note, and those that have come back after later moves. Tells of all that was taken
  // along or could not be. `before` is the vault without the undo.
  Result<RewriteReport> finish(const notes::IndexView& before, const vault::UndoOutcome& outcome);

 private:
  void add_to_report(RewriteReport part);
  Result<void> follow_later_moves(const notes::IndexView& before,
                                  std::span<const vault::PathMove> later);
  Result<void> follow_returned_text(const notes::IndexView& before, const notes::IndexView& after,
                                    const PlacesByFile& broken);

  PlanContext context_;
  std::optional<notes::IndexView> before_moves_;
  RewriteReport report_;
};

}  // namespace vc::structure
