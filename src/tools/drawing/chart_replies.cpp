#include "src/tools/drawing/chart_replies.h"

#include "drawing/edit/relayout.h"

namespace vc::tools {

Result<Reply> save_chart_edit(WriteCall& call, EditedDrawing& edited, const std::string& key,
                              Result<drawing::ChartEdit> edit) {
  VC_TRY(drawing::ChartEdit done, std::move(edit));
  if (done.ids.empty() && !edited.drawing.is_changed()) {
    return Error(Errc::invalid_arguments, "The call names no node, edge or frame.",
                 "Give at least one.");
  }
  Json fields = Json::object();
  add_id_list(fields, key, std::move(done.ids));
  fields["counts"] = counts_json(drawing::GraphView(edited.drawing.scene()));
  return save_and_reply(call, edited, fields, std::move(done.warnings));
}

Result<Reply> save_chart_layout(WriteCall& call, EditedDrawing& edited,
                                Result<drawing::ChartEdit> edit) {
  VC_TRY(drawing::ChartEdit done, std::move(edit));
  const drawing::Scene& scene = edited.drawing.scene();
  const drawing::GraphView view(scene);
  // Each message has a row of its own.
  drawing::LayoutQuality quality;
  if (!drawing::holds_chart(scene)) {
    VC_TRY(quality, drawing::layout_quality(scene, view));
  }
  Json fields = Json::object();
  add_id_list(fields, "moved", std::move(done.ids));
  fields["bounds"] = bounds_json(view);
  fields["quality"] = {{"crossings", quality.crossings}, {"overlaps", quality.overlaps}};
  return save_and_reply(call, edited, fields, std::move(done.warnings));
}

}  // namespace vc::tools
