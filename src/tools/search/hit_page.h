// One page of search hits, as the client gets them.
#pragma once

#include <cstddef>

#include "base/json.h"
#include "notes/search/ask/ask.h"
#include "notes/search/logic/logic_search.h"
#include "notes/search/query/query_search.h"
#include "notes/search/ranked/ranked_search.h"

namespace vc::tools {

class HitPage {
 public:
  explicit HitPage(std::size_t limit) : limit_(limit) {}

  // Each says whether there is room for another.
  bool add(notes::QueryHit&& hit);
  bool add(notes::RankedHit&& hit);
  bool add(notes::AskHit&& hit);
  bool add(notes::LogicHit&& hit);

  Json take_hits() { return std::move(hits_); }

 private:
  bool add_json(Json hit);

  std::size_t limit_;
  std::size_t characters_ = 0;
  Json hits_ = Json::array();
};

}  // namespace vc::tools
