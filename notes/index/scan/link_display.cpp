#include "notes/index/scan/link_display.h"

#include "base/text/codec.h"
#include "base/text/strings.h"
#include "notes/index/scan/facts.h"
#include "notes/parse/link_syntax.h"
#include "notes/parse/note.h"

namespace vc::notes {
namespace {

// Obsidian reads a destination with JavaScript's decodeURI, which leaves the escapes of these.
void append_app_path(std::string& facts, std::string_view written) {
  constexpr std::string_view kReserved = "#$&+,/:;=?@";
  std::string kept;
  for (std::size_t at = 0; at < written.size(); ++at) {
    kept += written[at];
    if (written[at] == '%' && contains(kReserved, percent_decode(written.substr(at, 3)))) {
      kept += "25";
    }
  }
  if (kept.size() == written.size()) return;
  for (const Link& link : scan_inline_links(kept)) {
    if (link.range.begin == 0) {
      append_fact(facts, Fact::link_display, link_path(kept, link), kAppPathFact);
    }
  }
}

}  // namespace

void append_link_display(std::string& facts, std::string_view written) {
  const std::string_view link = written.substr(written.starts_with('!') ? 1 : 0);
  std::string_view label;
  if (link.starts_with("[[") && link.ends_with("]]")) {
    label = link_syntax::split_wikilink(link, {0, link.size()}).alias.of(link);
  } else if (link.starts_with('[')) {
    label = link.substr(1, link.rfind(link.ends_with(')') ? "](" : "]") - 1);
    if (contains(link, "%")) append_app_path(facts, written);
  }
  if (!trim(label).empty()) append_fact(facts, Fact::link_display, trim(label));
}

}  // namespace vc::notes
