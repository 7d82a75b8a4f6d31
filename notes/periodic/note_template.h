// Fills in the {{variables}} of a template, as Obsidian's Templates and Periodic Notes plugins do.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "notes/periodic/periodic_note.h"

namespace vc::notes {

struct TemplateContext {
  std::string title;
  LocalTime now;
  vault::TemplateSettings settings;
  std::optional<PeriodicNote> periodic;  // dates are then the note's own, with the time of `now`
  DateLocale locale{};                   // of any other note
};

// Whatever is not a known variable, such as Templater's <% %>, is copied as it is.
std::string fill_template(std::string_view text, const TemplateContext& context);

}  // namespace vc::notes
