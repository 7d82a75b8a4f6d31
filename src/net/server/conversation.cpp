// cpp-httplib frames bodies and responses. Its older releases bound neither headers nor chunked
// and compressed bodies, and run a refused body as the next request, so it reads only what a
// budgeted stream hands it, and only after the head has passed our own checks.
#include "src/net/server/conversation.h"

#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "base/text/strings.h"
#include "src/net/server/body_memory.h"

namespace vc::net {
namespace {

constexpr std::size_t kMostHeadBytes = std::size_t{32} * 1024;
// Chunk sizes, trailers and gzip headers: what may be read without yielding any of the body.
constexpr std::size_t kMostFramingBytes = std::size_t{64} * 1024;
constexpr std::chrono::seconds kIdleTime{60};
constexpr std::chrono::seconds kStallTime{5};
constexpr std::chrono::microseconds kTimePerBodyByte{250};  // 4 KB a second

// Which of these functions are virtual differs between releases, so none can say `override`.
// NOLINTBEGIN(modernize-use-override)
class BudgetedStream final : public httplib::Stream {
 public:
  explicit BudgetedStream(Connection& connection) : connection_(&connection) {}

  bool is_readable() const { return true; }
  bool is_writable() const { return true; }
  bool wait_readable() const { return true; }
  bool wait_writable() const { return true; }
  time_t duration() const { return 0; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  socket_t socket() const { return connection_->socket(); }

  ssize_t write(const char* bytes, std::size_t size) {
    return connection_->write({bytes, size}) ? static_cast<ssize_t>(size) : -1;
  }

  ssize_t read(char* into, std::size_t room) {
    if (allowance_ == 0 || total_ > 2 * limits::kRequestBytes) fault_ = BodyFault::too_large;
    if (fault_ == BodyFault::none && connection_->input().empty()) receive_more();
    if (fault_ != BodyFault::none) return -1;
    const std::size_t count = connection_->input().copy(into, std::min(room, allowance_));
    connection_->consume(count);
    allowance_ -= count;
    total_ += count;
    return static_cast<ssize_t>(count);
  }

  void allow(std::size_t bytes) { allowance_ = bytes; }
  void start_clock() { deadline_ = deadline_in(kStallTime); }
  BodyFault fault() const { return fault_; }

 private:
  // Bytes buy time, so a slow line gets through and a trickle does not.
  void receive_more() {
    const Connection::Arrival arrival = connection_->receive(deadline_);
    if (arrival == Connection::Arrival::late) fault_ = BodyFault::stalled;
    if (arrival == Connection::Arrival::closed) fault_ = BodyFault::broken;
    const auto received = static_cast<std::int64_t>(connection_->input().size());
    deadline_ =
        std::min<Deadline>(deadline_ + kTimePerBodyByte * received, deadline_in(kStallTime));
  }

  Connection* connection_;
  std::size_t allowance_ = 0;
  std::size_t total_ = 0;
  Deadline deadline_;
  BodyFault fault_ = BodyFault::none;
};
// NOLINTEND(modernize-use-override)

// The library's server, cut down to one connection's requests, one at a time.
class Responder final : public httplib::Server {
 public:
  Responder(Connection& connection, const HttpHandler& handler)
      : connection_(&connection), handler_(&handler) {
    svr_sock_ = connection.socket();  // without one it takes itself for stopped
    set_pre_routing_handler([this](const httplib::Request&, httplib::Response& response) {
      if (current_->head.method == "POST" && current_->head.has_body()) {
        return HandlerResponse::Unhandled;
      }
      respond(response, [] { return RequestBody(); });
      return HandlerResponse::Handled;
    });
    Post("/", [this](const httplib::Request&, httplib::Response& response,
                     const httplib::ContentReader& reader) {
      respond(response, [&] { return read_body(reader); });
    });
    set_exception_handler(
        [this](const httplib::Request&, httplib::Response& response, const auto&) {
          response.status = 500;
          current_->reusable = false;
        });
    set_post_routing_handler([this](const httplib::Request&, httplib::Response& response) {
      response.headers.erase("Keep-Alive");
      response.headers.erase("Connection");
      if (current_->reusable) {
        response.set_header("Keep-Alive", fmt::format("timeout={}", kIdleTime.count()));
      } else {
        response.set_header("Connection", "close");
      }
    });
  }

  // Gives whether another request may follow.
  bool serve(RequestHead head, std::size_t head_bytes) {
    Current current{std::move(head), BudgetedStream(*connection_)};
    current_ = &current;
    current.stream.allow(head_bytes);
    bool closed = false;
    const bool written = process(*this, current.stream, closed, [](httplib::Request& request) {
      request.path = "/";  // the library matches routes with std::regex, which can overflow
      request.ranges.clear();
      request.headers.erase("Accept-Encoding");  // compressing costs more than the call
    });
    current_ = nullptr;
    return connection_->flush() && written && !closed && current.reusable;
  }

 private:
  struct Current {
    RequestHead head;
    BudgetedStream stream;
    BodyMemory memory{};
    bool body_read = false;
    bool reusable = false;
  };

  // Later releases also want both addresses.
  template <typename Self>
  static bool process(Self& self, httplib::Stream& stream, bool& closed,
                      const std::function<void(httplib::Request&)>& adjust) {
    if constexpr (requires { self.process_request(stream, false, closed, adjust); }) {
      return self.process_request(stream, false, closed, adjust);
    } else {
      return self.process_request(stream, "", 0, "", 0, false, closed, adjust);
    }
  }

  RequestBody read_body(const httplib::ContentReader& reader) {
    if (current_->head.content_length > limits::kRequestBytes) return {{}, BodyFault::too_large};
    RequestBody body;
    BudgetedStream& stream = current_->stream;
    stream.allow(kMostFramingBytes);
    stream.start_clock();
    const bool complete = reader([&](const char* bytes, std::size_t size) {
      body.fault = make_room(body.bytes, size);
      if (body.fault != BodyFault::none) return false;
      if (size > 0) stream.allow(kMostFramingBytes);
      body.bytes.append(bytes, size);
      return true;
    });
    current_->memory.keep_only(body.bytes.size());
    if (body.fault == BodyFault::none) body.fault = stream.fault();
    if (body.fault == BodyFault::none && !complete) body.fault = BodyFault::broken;
    current_->body_read = body.fault == BodyFault::none;
    return body;
  }

  BodyFault make_room(std::string& body, std::size_t more) {
    const std::size_t size = body.size() + more;
    if (size > limits::kRequestBytes) return BodyFault::too_large;
    if (size <= BodyMemory::kFreeBytes || !current_->memory.empty()) return BodyFault::none;
    const RequestHead& head = current_->head;
    const bool size_is_known = !head.chunked && !head.header("content-encoding");
    const std::size_t most = size_is_known ? head.content_length : limits::kRequestBytes;
    if (!current_->memory.reserve(most)) return BodyFault::no_memory;
    body.reserve(most);  // untouched pages cost nothing, whereas doubling would hold two copies
    current_->stream.start_clock();
    return BodyFault::none;
  }

  void respond(httplib::Response& response, std::function<RequestBody()> body_reader) {
    const RequestHead& head = current_->head;
    HttpResponse answer = (*handler_)({head, std::move(body_reader), [connection = connection_] {
                                         return connection->peer_gone();
                                       }});
    current_->reusable =
        (!head.has_body() || current_->body_read) &&
        !equals_ignoring_ascii_case(head.header("connection").value_or(""), "close");
    response.status = answer.status;
    for (const auto& [name, value] : answer.headers) response.set_header(name, value);
    if (answer.events) {
      stream_events(response, std::move(answer.events));
    } else if (!answer.json.empty()) {
      response.set_header("Content-Type", "application/json");
      response.body = std::move(answer.json);
    }
  }

  void stream_events(httplib::Response& response,
                     std::function<void(const HttpResponse::Write&)> events) {
    response.set_header("Cache-Control", "no-cache");
    response.set_header("X-Accel-Buffering", "no");
    response.set_chunked_content_provider(
        "text/event-stream",
        [this, events = std::move(events)](std::size_t, httplib::DataSink& sink) {
          connection_->flush();
          events([&](std::string_view bytes) {
            return sink.write(bytes.data(), bytes.size()) && connection_->flush();
          });
          sink.done();
          return true;
        });
  }

  Connection* connection_;
  const HttpHandler* handler_;
  Current* current_ = nullptr;
};

std::size_t refuse_head(Connection& connection, std::string_view status) {
  connection.write(
      fmt::format("HTTP/1.1 {}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n", status));
  connection.linger();
  return 0;
}

bool may_start_request(std::string_view input) {
  const std::size_t line_end = input.find('\n');
  return is_ascii_letter(input.front()) &&
         (line_end == std::string_view::npos || contains(input.substr(0, line_end), " HTTP/1."));
}

// Waits until the input starts with a whole head and gives its size, or 0 if none will come.
std::size_t await_head(Connection& connection) {
  if (connection.input().empty() &&
      connection.receive(deadline_in(kIdleTime)) != Connection::Arrival::bytes) {
    return 0;
  }
  const Deadline deadline = deadline_in(kStallTime);
  while (true) {
    const std::string_view input = connection.input().substr(0, kMostHeadBytes);
    if (const std::size_t end = input.find("\r\n\r\n"); end != std::string_view::npos) {
      return end + 4;
    }
    if (!may_start_request(input) || contains(input, "\n\n")) {
      return refuse_head(connection, "400 Bad Request");
    }
    if (input.size() == kMostHeadBytes) {
      return refuse_head(connection, "431 Request Header Fields Too Large");
    }
    const Connection::Arrival arrival = connection.receive(deadline);
    if (arrival == Connection::Arrival::late) return refuse_head(connection, "408 Request Timeout");
    if (arrival == Connection::Arrival::closed) return 0;
  }
}

}  // namespace

void converse(Connection& connection, const HttpHandler& handler,
              const std::function<bool(bool busy)>& set_busy) {
  Responder responder(connection, handler);
  while (const std::size_t head_bytes = await_head(connection)) {
    std::optional<RequestHead> head = parse_request_head(connection.input().substr(0, head_bytes));
    if (!head) {
      refuse_head(connection, "400 Bad Request");
      return;
    }
    if (!set_busy(true)) return;
    const bool reusable = responder.serve(*std::move(head), head_bytes);
    if (!set_busy(false)) return;
    if (!reusable) return connection.linger();
  }
}

}  // namespace vc::net
