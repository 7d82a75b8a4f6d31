#include "src/tools/bridge/omnisearch.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/json.h"
#include "base/text/escapes.h"
#include "base/text/unicode.h"

namespace vc::tools {
namespace {

constexpr std::size_t kMostHitsFromPlugin = 50;

// One pass, so that nothing is decoded twice.
std::string plain_excerpt(std::string_view html) {
  std::string plain;
  while (!html.empty()) {
    std::size_t used = 1;
    if (const std::optional<Entity> entity = leading_entity(html)) {
      append_utf8(plain, entity->code_point);
      used = entity->size;
    } else if (html.starts_with("<br>") || html.starts_with("<br/>") ||
               html.starts_with("<br />")) {
      plain += '\n';
      used = html.find('>') + 1;
    } else {
      plain += html.front();
    }
    html.remove_prefix(used);
  }
  return plain;
}

notes::RankedHit to_omnisearch_hit(const Json& found) {
  notes::RankedHit hit{.path = std::string(string_member(found, "path")),
                       .basename = std::string(string_member(found, "basename")),
                       .score = number_member(found, "score"),
                       .excerpt = plain_excerpt(string_member(found, "excerpt"))};
  for (const Json& word : array_member(found, "foundWords")) {
    if (word.is_string()) hit.found_words.push_back(word.get<std::string>());
  }
  for (const Json& match : array_member(found, "matches")) {
    const double offset = std::clamp(number_member(match, "offset"), 0.0, 1e15);
    hit.matches.push_back(
        {std::string(string_member(match, "match")), static_cast<std::int64_t>(offset)});
  }
  return hit;
}

}  // namespace

std::optional<OmnisearchAnswer> read_omnisearch_reply(std::string_view body,
                                                      std::string_view vault_name) {
  const Json reply = parse_json(body).value_or({});
  if (!reply.is_array()) return std::nullopt;
  OmnisearchAnswer answer{.truncated = reply.size() >= kMostHitsFromPlugin};
  for (const Json& found : reply) {
    // Every open vault asks for the same port, and the first one gets it.
    if (fold_case(string_member(found, "vault", vault_name)) != fold_case(vault_name)) {
      answer.from_another_vault = true;
    } else if (!string_member(found, "path").empty()) {
      answer.hits.push_back(to_omnisearch_hit(found));
    }
  }
  return answer;
}

}  // namespace vc::tools
