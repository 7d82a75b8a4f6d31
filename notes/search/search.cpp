#include "notes/search/search.h"

#include <fmt/format.h>

#include <atomic>
#include <bit>
#include <cmath>
#include <mutex>

#include "base/hash.h"
#include "base/parallel.h"
#include "base/text/codec.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "policy/names.h"

namespace vc::notes {
namespace {

constexpr std::string_view kCursorVersion = "1";

// Also covers the rest of the cursor, so that one cut short or mistyped is noticed.
std::string cursor_head(std::string_view search_key, std::string_view rest) {
  const auto check = static_cast<std::uint32_t>(stable_hash(rest, stable_hash(search_key)));
  return fmt::format("{}:{:08x}:", kCursorVersion, check);
}

}  // namespace

std::string encode_cursor(const HitPlace& place, std::string_view search_key) {
  const std::string rest =
      fmt::format("{}:{}", std::bit_cast<std::int64_t>(place.rank), place.path);
  return base64url_encode(cursor_head(search_key, rest) + rest);
}

Result<HitPlace> decode_cursor(std::string_view cursor, std::string_view search_key) {
  const std::string text = base64_decode(cursor).value_or("");
  const std::size_t head_size = std::min(cursor_head({}, {}).size(), text.size());
  const std::string_view rest = std::string_view(text).substr(head_size);
  const std::size_t colon = rest.find(':');
  const auto rank = parse_integer(rest.substr(0, colon));
  if (rank && !std::isnan(std::bit_cast<double>(*rank)) &&
      text.starts_with(cursor_head(search_key, rest))) {
    return HitPlace{std::bit_cast<double>(*rank), std::string(rest.substr(colon + 1))};
  }
  return Error(Errc::invalid_arguments, "`cursor` is not one that this search gave.",
               "Pass `nextCursor` unchanged, with the same mode, query and pathPrefix; or leave "
               "`cursor` out to start again.")
      .with("argument", "cursor");
}

bool has_path_prefix(std::string_view path, std::string_view prefix) {
  if (prefix.empty()) return true;
  if (is_ascii(prefix) && is_ascii(path)) return path.starts_with(prefix);
  return policy::normal_name(path).starts_with(policy::normal_name(prefix));
}

Result<void> check_query_size(std::string_view query) {
  constexpr std::size_t kLongestQuery = 2'000;
  if (count_characters(query) <= kLongestQuery) return {};
  return limit_error("The query", "2,000 characters", "Search for a few of its telling words.");
}

Result<void> search_in_parallel(
    const Search& search, std::size_t count,
    const std::function<Result<void>(std::size_t item, std::size_t worker)>& body) {
  constexpr std::size_t kFilesInTurn = 32;
  std::mutex mutex;
  Result<void> outcome;
  std::atomic<bool> failed = false;
  parallel_for(count, kFilesInTurn, [&](std::size_t item, std::size_t worker) {
    if (failed || search.progress.cancelled()) return;
    if (worker == 0 && item % kFilesInTurn == 0) search.progress.report("Searching", item, count);
    Result<void> result = body(item, worker);
    if (result) return;
    const std::scoped_lock lock(mutex);
    if (!failed.exchange(true)) outcome = std::move(result);
  });
  VC_CHECK(search.progress.check());
  return outcome;
}

}  // namespace vc::notes
