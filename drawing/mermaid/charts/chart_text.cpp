#include "drawing/mermaid/charts/chart_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/formula.h"

namespace vc::drawing::mermaid {
namespace {

constexpr std::size_t kLongestChartMarkup = 12;

// "<br>", "<br/>", "<BR />" and "</br>".
std::size_t line_break_size(std::string_view text) {
  if (!text.starts_with('<')) return 0;
  const std::size_t end = text.substr(0, kLongestChartMarkup).find('>');
  if (end == std::string_view::npos) return 0;
  std::string name = ascii_lower(text.substr(1, end - 1));
  std::erase_if(name, [](char byte) { return byte == ' ' || byte == '/'; });
  return name == "br" ? end + 1 : 0;
}

Result<bool> skip_accessible_text(Cursor& cursor) {
  Cursor ahead = cursor;
  const std::string word = ascii_lower(ahead.take_while(is_ascii_letter));
  if (word != "acctitle" && word != "accdescr" && word != "accdescription") return false;
  ahead.skip_spaces();
  if (ahead.sees("{")) {
    VC_CHECK(ahead.take_enclosed("{", "}"));
  } else {
    take_chart_text(ahead);
  }
  cursor = ahead;
  return true;
}

}  // namespace

std::string chart_label(std::string_view written) {
  const std::string spelt = with_formulas_spelt(written);
  written = spelt;
  std::vector<std::string_view> lines;
  for (std::size_t at = 0; at < written.size(); ++at) {
    while (const std::size_t size = line_break_size(written.substr(at))) {
      lines.push_back(trim(written.substr(0, at)));
      written.remove_prefix(at + size);
      at = 0;
    }
  }
  lines.push_back(trim(written));
  return with_entities_decoded(trim(join(lines, "\n")));
}

std::string spelt_chart_label(std::string_view text) {
  std::string written;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    const std::string_view rest = text.substr(at);
    // "wrap:" at the start is a setting, and "%%{" opens a directive anywhere.
    const bool is_special = byte == '#' || byte == ';' || (byte > 0 && byte < ' ') ||
                            line_break_size(rest) > 0 || rest.starts_with("%%") ||
                            rest.starts_with("$$") || (byte == '&' && contains(text, ";")) ||
                            (byte == ':' && (at == 0 || written.ends_with("wrap")));
    if (byte == '\n') {
      written += "<br/>";
    } else if (is_special) {
      written += fmt::format("#{};", static_cast<int>(byte));
    } else {
      written += byte;
    }
  }
  return written;
}

std::string_view take_chart_text(Cursor& cursor, std::string_view stops) {
  const std::string_view rest = cursor.rest();
  std::size_t size = 0;
  while (size < rest.size() && rest[size] != '\n') {
    const std::size_t entity = entity_size(rest.substr(size));
    if (entity == 0 && stops.find(rest[size]) != std::string_view::npos) break;
    size += std::max<std::size_t>(entity, 1);
  }
  return trim(cursor.take(size));
}

Result<void> skip_to_chart_statement(Cursor& cursor) {
  for (;;) {
    cursor.skip_blank();
    if (cursor.sees("%")) {
      take_chart_text(cursor);
      continue;
    }
    VC_TRY(const bool skipped, skip_accessible_text(cursor));
    if (!skipped) return {};
  }
}

Result<void> check_chart_size(std::size_t items) {
  if (items <= limits::kGraphEdges) return {};
  return limit_error("The diagram", counted(limits::kGraphEdges, "statement"),
                     "Split it into several drawings.");
}

}  // namespace vc::drawing::mermaid
