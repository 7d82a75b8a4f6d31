#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "src/tools/core/call.h"

namespace vc::tools {

// What a batch's steps did, in a size that does not grow with their number.
class BatchTally {
 public:
  // `note` is the one that the step ran for, if any.
  void add(const StepOutcome& step, std::string_view note = {});
  void add_notice(std::string_view notice, std::string_view note = {});

  // Adds `totals`, and whichever of `notices`, `leftAlone` and `leftBroken` are not empty.
  void report(Json& fields) const;
  // For the history. `extent` is like "of 3 steps".
  std::string summary(std::string_view extent, const vault::Transaction& transaction) const;

 private:
  // Takes items while they fit in a few thousand bytes.
  struct ShortList {
    Json items = Json::array();
    std::size_t bytes = 0;
    std::size_t left_out = 0;

    void add(const Json& item);
  };

  Json totals_ = Json::object();
  std::set<std::string, std::less<>> noticed_;
  ShortList notices_;
  ShortList left_alone_;
  ShortList left_broken_;
  std::vector<std::string> first_summaries_;
  std::size_t changing_steps_ = 0;
};

}  // namespace vc::tools
