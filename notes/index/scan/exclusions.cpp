#include "notes/index/scan/exclusions.h"

#include <algorithm>

#include "base/text/strings.h"
#include "notes/links/file_names.h"

namespace vc::notes {

Exclusions::Exclusions(std::vector<std::string> filters) : filters_(std::move(filters)) {
  for (const std::string& each : filters_) {
    const std::string_view filter = trim(each);
    if (filter.size() > 2 && filter.starts_with('/') && filter.ends_with('/')) {
      auto pattern = Regex::compile(filter.substr(1, filter.size() - 2), {.ignore_case = true});
      if (pattern) patterns_.push_back(*std::move(pattern));
    } else if (!filter.empty()) {
      prefixes_.push_back(policy::name_key(filter));
    }
  }
}

bool Exclusions::covers(std::string_view path) const {
  if (filters_.empty()) return false;
  const std::string key = policy::name_key(path);
  return std::ranges::any_of(prefixes_,
                             [&](const std::string& prefix) { return key.starts_with(prefix); }) ||
         std::ranges::any_of(patterns_, [&](const Regex& pattern) {
           return pattern.test(path, RegexBudget()).value_or(false);
         });
}

}  // namespace vc::notes
