// Changes a drawing in terms of its graph. Whatever is not named keeps every value.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/progress.h"
#include "base/result.h"
#include "drawing/edit/open_edit.h"

namespace vc::drawing {

// Call `finish` after the last change. After an error the drawing is half changed: discard it.
class Editor {
 public:
  explicit Editor(Drawing& drawing, ImageFinder find_image = {})
      : edit_(drawing, std::move(find_image)) {}

  // Deletes everything. What is added next is laid out afresh.
  void start_over(DrawingStyle style) { edit_.start_over(style); }
  // In place of the options that last arranged the drawing.
  void use_layout(const LayoutOptions& layout) { edit_.layout = layout; }

  // Long layouts report to it, and `finish` fails once it is cancelled.
  void report_to(const Progress& progress) { progress_ = &progress; }

  // These give the ids of what they added, changed or deleted.
  Result<std::vector<std::string>> add(Graph graph);
  Result<std::vector<std::string>> update(GraphPatch patch);
  // A node takes its label and its arrows along. A frame leaves its members.
  Result<std::vector<std::string>> remove(const std::vector<std::string>& ids);

  // Places what is new and routes the arrows of what has changed.
  Result<void> finish();

  const GraphView& view() const { return edit_.view; }
  void warn(std::string warning) { edit_.warn(std::move(warning)); }
  void warn_of(LayoutOutcome outcome) { edit_.warn_of(outcome); }
  const std::vector<std::string>& warnings() const { return edit_.warnings; }

 private:
  OpenEdit edit_;
  const Progress* progress_ = nullptr;
};

// Fails with `limit_exceeded`.
Result<void> check_graph_size(std::size_t nodes, std::size_t edges, std::size_t frames);

}  // namespace vc::drawing
