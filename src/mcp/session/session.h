#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "base/json_fwd.h"
#include "src/mcp/session/workers.h"
#include "src/mcp/wire/channel.h"
#include "src/mcp/wire/revision.h"

namespace vc::mcp {

class Exchange;

// What a client said of itself: in its handshake, or in a modern request.
struct ClientTraits {
  Revision revision = kNewestLegacy;
  bool can_ask = false;  // it can put a question to a person
  std::string name{};
  bool has_viewer = false;  // it has the MCP Apps extension
};

// What lasts between one client's messages: the whole process on stdio, a session id on HTTP, and
// a single request where HTTP keeps no state. Any thread may use it.
class Session {
 public:
  // Given null if the client sent an error or will not answer.
  using OnAnswer = std::function<void(const Json& result)>;

  // Messages that belong to no request go to `announcements`, if there is one.
  explicit Session(std::string id = {}, std::shared_ptr<Channel> announcements = nullptr)
      : id_(std::move(id)), announcements_(std::move(announcements)) {}

  const std::string& id() const { return id_; }
  const std::shared_ptr<Channel>& announcements() const { return announcements_; }
  Lane& writes() { return writes_; }
  Lane& dialogs() { return dialogs_; }

  ClientTraits client() const;
  void set_client(ClientTraits client);

  void track(const std::shared_ptr<Exchange>& exchange);
  void forget(const Exchange& exchange);
  void cancel(const Json& request_id);
  void cancel_all();

  // Gives the id for a request of ours. `on_answer` runs once, on the thread that settles it.
  std::int64_t expect_answer(OnAnswer on_answer);
  // Whether that request was still open.
  bool settle(std::int64_t question_id, const Json& result);

  // The client will send nothing more: settles every open question, and any later one at once.
  void end_input();
  bool input_ended() const;

 private:
  const std::string id_;
  const std::shared_ptr<Channel> announcements_;
  Lane writes_;
  Lane dialogs_;

  mutable std::mutex mutex_;
  ClientTraits client_;
  std::multimap<std::string, std::shared_ptr<Exchange>> running_;  // by the id's JSON text
  std::map<std::int64_t, OnAnswer> questions_;
  std::int64_t next_question_ = 0;
  bool input_ended_ = false;
};

}  // namespace vc::mcp
