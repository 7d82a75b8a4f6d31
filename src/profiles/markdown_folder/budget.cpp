#include "src/profiles/markdown_folder/budget.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::profiles {
namespace {

// Clients of the server that this replaces look for the first word.
std::string cut_notice(std::size_t returned, std::size_t total, std::string_view unit,
                       const ReplyBudget& budget) {
  const std::string full =
      fmt::format("\n\n[已截断 truncated: returned {} of {} {}; the budget is {} characters. {}]",
                  returned, total, unit, budget.characters, budget.advice);
  // A tiny budget still gets some text. The test must not depend on `returned`.
  const std::size_t longest =
      count_characters(full) + std::to_string(total).size() - std::to_string(returned).size();
  return longest < budget.characters ? full
                                     : std::string(first_characters("[已截断]", budget.characters));
}

std::size_t room_beside(std::string_view notice, const ReplyBudget& budget) {
  return budget.characters - count_characters(notice);
}

std::string_view clipped_to(std::string_view text, std::size_t room) {
  const std::string_view kept = first_characters(text, room);
  const std::string_view lines = kept.substr(0, kept.find_last_of("\r\n"));
  return kept.size() < text.size() && count_characters(lines) * 2 >= room ? lines : kept;
}

}  // namespace

std::string fit_text(std::string_view text, const ReplyBudget& budget) {
  const std::size_t total = count_characters(text);
  if (total <= budget.characters) return std::string(text);
  const std::string_view kept =
      clipped_to(text, room_beside(cut_notice(total, total, "characters", budget), budget));
  return std::string(kept) + cut_notice(count_characters(kept), total, "characters", budget);
}

std::string fit_list(const BudgetedList& list, const ReplyBudget& budget) {
  constexpr std::size_t kRoomWorthClipping = 400;
  const std::size_t header_size = count_characters(list.header(list.size));
  std::vector<std::string> entries;
  std::size_t used = header_size;
  while (entries.size() < list.size && used <= budget.characters) {
    used += count_characters(entries.emplace_back(list.entry(entries.size())));
  }
  if (used <= budget.characters) return list.header(list.size) + join(entries, "");

  const std::size_t room = room_beside(cut_notice(list.size, list.size, "notes", budget), budget);
  std::size_t left = room - std::min(room, header_size);
  std::string kept;
  std::size_t returned = 0;
  for (const std::string& entry : entries) {
    const std::size_t size = count_characters(entry);
    if (size <= left || left >= kRoomWorthClipping || (returned == 0 && left > 0)) {
      kept += clipped_to(entry, left);
      ++returned;
    }
    if (size > left) break;
    left -= size;
  }
  return std::string(first_characters(list.header(returned) + kept, room)) +
         cut_notice(returned, list.size, "notes", budget);
}

}  // namespace vc::profiles
