#include "src/tools/bridge/omnisearch.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <utility>

#include "base/json.h"
#include "base/text/unicode.h"

namespace vc::tools {
namespace {

constexpr std::size_t kMostHitsFromPlugin = 50;

// Each of these appends what `text` starts with and gives the bytes used, or 0.
std::size_t decode_named_markup(std::string_view text, std::string& plain) {
  static constexpr std::array<std::pair<std::string_view, char>, 8> kMarkup = {{{"<br>", '\n'},
                                                                                {"<br/>", '\n'},
                                                                                {"<br />", '\n'},
                                                                                {"&apos;", '\''},
                                                                                {"&quot;", '"'},
                                                                                {"&lt;", '<'},
                                                                                {"&gt;", '>'},
                                                                                {"&amp;", '&'}}};
  for (const auto& [markup, character] : kMarkup) {
    if (!text.starts_with(markup)) continue;
    plain += character;
    return markup.size();
  }
  return 0;
}

std::size_t decode_numeric_entity(std::string_view text, std::string& plain) {
  if (!text.starts_with("&#")) return 0;
  const bool hex = text.starts_with("&#x") || text.starts_with("&#X");
  const char* text_end = text.data() + text.size();
  std::uint32_t code = 0;
  const auto [end, fault] =
      std::from_chars(text.data() + (hex ? 3 : 2), text_end, code, hex ? 16 : 10);
  const bool is_character = code > 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  if (fault != std::errc() || end == text_end || *end != ';' || !is_character) return 0;
  append_utf8(plain, code);
  return static_cast<std::size_t>(end - text.data()) + 1;
}

// One pass, so that nothing is decoded twice.
std::string plain_excerpt(std::string_view html) {
  std::string plain;
  while (!html.empty()) {
    std::size_t used = decode_named_markup(html, plain);
    if (used == 0) used = decode_numeric_entity(html, plain);
    if (used == 0) plain += html[used++];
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
