#include "src/net/server/request.h"

#include <algorithm>

#include "base/text/codec.h"
#include "base/text/strings.h"

namespace vc::net {
namespace {

bool is_http_token(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return is_ascii_alnum(c) || contains("!#$%&'*+-.^_`|~", {&c, 1});
  });
}

bool has_control_byte(std::string_view line) {
  return std::ranges::any_of(
      line, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\t'; });
}

bool read_request_line(std::string_view line, RequestHead& head) {
  const std::vector<std::string_view> words = split(line, " ");
  if (words.size() != 3 || !is_http_token(words[0]) || !words[2].starts_with("HTTP/1.")) {
    return false;
  }
  const std::size_t mark = words[1].find('?');
  head.method = words[0];
  head.path = words[1].substr(0, mark);
  if (mark != std::string_view::npos) head.query = words[1].substr(mark + 1);
  return true;
}

bool read_header_line(std::string_view line, RequestHead& head) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos || !is_http_token(line.substr(0, colon))) return false;
  const auto [entry, is_new] = head.headers.try_emplace(ascii_lower(line.substr(0, colon)));
  if (!is_new) entry->second += ", ";
  entry->second += trim(line.substr(colon + 1));
  return true;
}

bool read_body_framing(RequestHead& head) {
  const std::optional<std::string> length = head.header("content-length");
  if (const std::optional<std::string> coding = head.header("transfer-encoding")) {
    head.chunked = true;
    return !length && equals_ignoring_ascii_case(*coding, "chunked");
  }
  if (!length) return true;
  if (length->empty() || !std::ranges::all_of(*length, is_digit)) return false;
  head.content_length = static_cast<std::uint64_t>(parse_integer(*length).value_or(INT64_MAX));
  return true;
}

}  // namespace

std::optional<std::string> RequestHead::header(std::string_view lower_case_name) const {
  const auto found = headers.find(lower_case_name);
  return found == headers.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> RequestHead::query_value(std::string_view name) const {
  for (const std::string_view pair : split(query, "&")) {
    if (pair.starts_with(name) && pair.substr(name.size()).starts_with('=')) {
      return percent_decode(pair.substr(name.size() + 1));
    }
  }
  return std::nullopt;
}

std::optional<RequestHead> parse_request_head(std::string_view text) {
  constexpr std::string_view kEnd = "\r\n\r\n";
  if (!text.ends_with(kEnd)) return std::nullopt;
  text.remove_suffix(kEnd.size());
  RequestHead head;
  for (const std::string_view line : split(text, "\r\n")) {
    const auto read = head.method.empty() ? read_request_line : read_header_line;
    if (has_control_byte(line) || !read(line, head)) return std::nullopt;
  }
  if (!read_body_framing(head)) return std::nullopt;
  return head;
}

}  // namespace vc::net
