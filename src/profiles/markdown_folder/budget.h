// Replies that never pass a budget of characters, the notice of their being cut included.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace vc::profiles {

struct ReplyBudget {
  std::size_t characters;
  std::string_view advice;  // what to try next, if the reply is cut
};

// Cuts at a line end, if one lies in the second half of the room.
std::string fit_text(std::string_view text, const ReplyBudget& budget);

struct BudgetedList {
  std::size_t size = 0;
  std::function<std::string(std::size_t returned)> header;
  std::function<std::string(std::size_t number)> entry;  // starts with its own line breaks
};

// Keeps whole entries. The first that does not fit is clipped if there is room worth using, or if
// it would be the only one.
std::string fit_list(const BudgetedList& list, const ReplyBudget& budget);

}  // namespace vc::profiles
