#include "src/tools/search/hit_page.h"

#include "base/text/unicode.h"

namespace vc::tools {
namespace {

// Some clients refuse or cut a longer result.
constexpr std::size_t kCharactersInPage = 24'000;

Json ranked_hit_json(notes::RankedHit&& hit) {
  Json matches = Json::array();
  for (notes::RankedHit::Match& match : hit.matches) {
    Json& entry = matches.emplace_back();
    entry["match"] = std::move(match.text);
    entry["offset"] = match.offset;
  }
  // With room for all: an object that grows copies its members.
  constexpr std::size_t kMostFields = 9;
  Json fields = Json::object();
  fields.get_ref<Json::object_t&>().reserve(kMostFields);
  fields["filename"] = std::move(hit.path);
  fields["basename"] = std::move(hit.basename);
  fields["score"] = hit.score;
  fields["excerpt"] = std::move(hit.excerpt);
  fields["foundWords"] = hit.found_words;
  fields["matches"] = std::move(matches);
  return fields;
}

}  // namespace

bool HitPage::add_json(Json hit) {
  characters_ += count_utf16_units(dump_json(hit)) + 1;
  hits_.push_back(std::move(hit));
  return hits_.size() < limit_ && characters_ <= kCharactersInPage;
}

bool HitPage::add(notes::QueryHit&& hit) {
  Json matches = Json::array();
  for (notes::MatchInContext& match : hit.matches) {
    Json& entry = matches.emplace_back();
    entry["context"] = std::move(match.context);
    Json& place = entry["match"];
    place["start"] = match.in_file.begin;
    place["end"] = match.in_file.end;
    place["contextStart"] = match.in_context.begin;
    place["contextEnd"] = match.in_context.end;
  }
  Json fields;
  fields["filename"] = hit.path;
  if (hit.matches.size() < hit.total_matches) {
    fields["truncated"] = true;
    fields["totalMatches"] = hit.total_matches;
  }
  fields["matches"] = std::move(matches);
  return add_json(std::move(fields));
}

bool HitPage::add(notes::RankedHit&& hit) {
  return add_json(ranked_hit_json(std::move(hit)));
}

bool HitPage::add(notes::AskHit&& hit) {
  Json fields = ranked_hit_json(std::move(hit.found));
  if (!hit.heading.empty()) fields["heading"] = std::move(hit.heading);
  fields["line"] = hit.line;
  if (hit.page) fields["page"] = *hit.page;
  return add_json(std::move(fields));
}

bool HitPage::add(notes::LogicHit&& hit) {
  return add_json({{"filename", hit.path}, {"result", hit.result}});
}

}  // namespace vc::tools
