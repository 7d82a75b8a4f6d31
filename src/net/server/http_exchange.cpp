#include "src/net/server/http_exchange.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "base/text/strings.h"

namespace vc::net {
namespace {

// Stricter than the library, which admits a length of 0 beside a coding, and a length said twice.
// A proxy might read those another way.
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

void stream_events(httplib::Response& response,
                   std::function<void(const HttpResponse::Write&)> events) {
  response.set_header("Cache-Control", "no-cache");
  response.set_header("X-Accel-Buffering", "no");
  response.set_chunked_content_provider(
      "text/event-stream", [events = std::move(events)](std::size_t, httplib::DataSink& sink) {
        events([&](std::string_view bytes) { return sink.write(bytes.data(), bytes.size()); });
        sink.done();
        return true;
      });
}

}  // namespace

void HttpExchange::begin(httplib::Request& request) {
  const std::size_t mark = request.target.find('?');
  RequestHead head{.method = request.method, .path = request.target.substr(0, mark)};
  if (mark != std::string::npos) head.query = request.target.substr(mark + 1);
  for (const auto& [name, value] : request.headers) {
    const auto [entry, is_new] = head.headers.try_emplace(ascii_lower(name));
    entry->second += is_new ? value : ", " + value;
  }
  keep_alive_ = request.version == "HTTP/1.1" &&
                !equals_ignoring_ascii_case(head.header("connection").value_or(""), "close");
  if (read_body_framing(head)) head_ = std::move(head);

  request.path = "/";  // the library matches routes with std::regex, which can overflow
  request.ranges.clear();
  request.headers.erase("Accept-Encoding");  // compressing costs more than the call
  request.headers.erase("Upgrade");
}

void HttpExchange::respond(httplib::Response& response, const httplib::ContentReader* reader) {
  response.status = 400;
  if (!head_) return;
  HttpResponse answer =
      (*handler_)({*head_, [&] { return reader != nullptr ? read_body(*reader) : RequestBody(); },
                   [this] { return !stream_.is_peer_alive(); },
                   static_cast<platform::Socket>(stream_.socket())});
  reusable_ = keep_alive_ && (!head_->has_body() || body_read_);
  response.status = answer.status;
  for (const auto& [name, value] : answer.headers) response.set_header(name, value);
  if (answer.events) {
    stream_events(response, std::move(answer.events));
  } else if (!answer.json.empty()) {
    response.set_content(std::move(answer.json), "application/json");
  } else if (!answer.html.empty()) {
    response.set_content(std::move(answer.html), "text/html; charset=utf-8");
  }
}

RequestBody HttpExchange::read_body(const httplib::ContentReader& reader) {
  if (head_->content_length > limits::kRequestBytes) return {{}, BodyFault::too_large};
  RequestBody body;
  stream_.allow_framing();
  stream_.start_clock();
  const bool complete = reader([&](const char* bytes, std::size_t size) {
    body.fault = make_room(body.bytes, size);
    if (body.fault != BodyFault::none) return false;
    if (size > 0) stream_.allow_framing();
    body.bytes.append(bytes, size);
    return true;
  });
  memory_.keep_only(body.bytes.size());
  if (body.fault == BodyFault::none) body.fault = stream_.fault();
  if (body.fault == BodyFault::none && !complete) body.fault = BodyFault::broken;
  body_read_ = body.fault == BodyFault::none;
  stream_.allow_nothing();
  return body;
}

BodyFault HttpExchange::make_room(std::string& body, std::size_t more) {
  const std::size_t size = body.size() + more;
  if (size > limits::kRequestBytes) return BodyFault::too_large;
  if (size <= BodyMemory::kFreeBytes || !memory_.empty()) return BodyFault::none;
  const bool size_is_known = !head_->chunked && !head_->header("content-encoding");
  const std::size_t most = size_is_known ? head_->content_length : limits::kRequestBytes;
  if (!memory_.reserve(most)) return BodyFault::no_memory;
  body.reserve(most);  // untouched pages cost nothing, whereas doubling would hold two copies
  stream_.start_clock();
  return BodyFault::none;
}

}  // namespace vc::net
