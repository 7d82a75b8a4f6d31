// Text in sequence diagrams, Gantt charts and timelines. It has no quotes, HTML or Markdown, only
// <br> and entities such as #59;.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "drawing/mermaid/cursor.h"
#include "drawing/mermaid/label.h"

namespace vc::drawing::mermaid {

std::string chart_label(std::string_view written);
// Such that chart_label gives `text` back, and nothing in it ends a statement.
std::string spelt_chart_label(std::string_view text);

// Up to the end of the line or one of `stops` outside an entity, trimmed. "%%" is text here.
std::string_view take_chart_text(Cursor& cursor, std::string_view stops = {});

// Passes over blank lines, comments, and the titles and descriptions for screen readers.
Result<void> skip_to_chart_statement(Cursor& cursor);

// Fails with `limit_exceeded` if a chart has too many rows.
Result<void> check_chart_size(std::size_t items);

}  // namespace vc::drawing::mermaid
