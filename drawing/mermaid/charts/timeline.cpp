// Reads a timeline.

#include "base/text/strings.h"
#include "drawing/mermaid/charts/chart_text.h"
#include "drawing/mermaid/charts/charts.h"

namespace vc::drawing::mermaid {
namespace {

bool is_at_event(const Cursor& cursor) {
  return cursor.sees(":") && (is_ascii_space(cursor.peek(1)) || cursor.peek(1) == '\0');
}

// Up to the next colon that has a space after it.
std::string take_event(Cursor& cursor) {
  const std::string_view rest = cursor.rest();
  do {
    cursor.skip(":");
    take_chart_text(cursor, ":");
  } while (cursor.sees(":") && !is_at_event(cursor));
  return chart_label(rest.substr(1, rest.size() - cursor.rest().size() - 1));
}

}  // namespace

Result<Timeline> read_timeline(Cursor cursor, DiagramBuilder& builder) {
  Timeline timeline;
  cursor.skip_spaces();
  timeline.runs_down = !cursor.skip_keyword("LR") && cursor.skip_keyword("TD");
  std::vector<TimelineSection>& sections = timeline.sections;
  std::optional<std::size_t> last_filled;
  for (std::size_t items = 0;; ++items) {
    VC_CHECK(check_chart_size(items));
    VC_CHECK(skip_to_chart_statement(cursor));
    if (cursor.at_end()) return timeline;
    if (cursor.sees("#") && entity_size(cursor.rest()) == 0) {
      take_chart_text(cursor);
    } else if (cursor.skip_keyword("title")) {
      builder.title() = chart_label(take_chart_text(cursor));
    } else if (cursor.skip_keyword("section")) {
      // Mermaid takes what follows a colon for an event of the period before, if there is one.
      sections.push_back({chart_label(take_chart_text(cursor, last_filled ? "" : ":"))});
    } else if (!cursor.sees(":")) {
      if (sections.empty()) sections.emplace_back();
      last_filled = sections.size() - 1;
      sections.back().periods.push_back({chart_label(take_chart_text(cursor, ":"))});
    } else if (!is_at_event(cursor) || !last_filled) {
      return cursor.error(
          last_filled ? "This colon has no space after it." : "This event follows no period.",
          "Write \"period : event\". In the name of a period or a section, a colon is #58;.");
    } else if (std::string event = take_event(cursor); !event.empty()) {
      sections[*last_filled].periods.back().events.push_back(std::move(event));
    }
  }
}

}  // namespace vc::drawing::mermaid
