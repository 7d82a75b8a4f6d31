// What the checks of one drawing share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "drawing/check/validate.h"
#include "drawing/edit/editor.h"

namespace vc::drawing {

class Inspection {
 public:
  Inspection(Drawing& drawing, bool repair)
      : drawing_(drawing), view_(drawing.scene()), repair_(repair) {}

  Drawing& drawing() const { return drawing_; }
  Scene& scene() const { return drawing_.scene(); }
  bool repairs() const { return repair_; }

  // Notes a problem that has no single remedy. `element` is null for the file as a whole.
  void report(std::string_view kind, const Element* element, std::string detail) {
    problems_.push_back(
        {std::string(kind), element != nullptr ? view_.name_of(*element) : "", std::move(detail)});
  }

  // Notes one that has, and says whether the caller is to apply it.
  bool mends(std::string_view kind, const Element* element, std::string detail) {
    report(kind, element, std::move(detail));
    return problems_.back().repaired = repair_;
  }

  // Geometry that a repair has disturbed.
  PendingChanges& pending() { return pending_; }
  std::vector<Problem> take_problems() { return std::move(problems_); }

 private:
  Drawing& drawing_;
  GraphView view_;
  bool repair_;
  PendingChanges pending_;
  std::vector<Problem> problems_;
};

// In this order, since each relies on the repairs before it.
void check_ids(Inspection& inspection);
Result<void> check_fields(Inspection& inspection);
void check_references(Inspection& inspection);
Result<void> check_texts(Inspection& inspection);

}  // namespace vc::drawing
