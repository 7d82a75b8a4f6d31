#pragma once

// All that the protocol asks of the tools: who makes a call, and what comes back.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/progress.h"
#include "src/config/config.h"
#include "src/mcp/wire/reply.h"

namespace vc::notes {
class Index;
}  // namespace vc::notes

namespace vc::mcp {

// A person's reply to a Question. Anything but a plain yes is not `accepted`.
struct Answer {
  std::string token;
  bool accepted = false;
};

// For a person who is shown a reply's `view`: the part of it that they want.
struct Viewing {
  std::size_t first_file = 0;
  bool is_one_whole_file = false;
};

// Who calls, as the transport knows it.
struct Caller {
  std::string principal;  // consent is tied to this; over HTTP, the identity and the session
  std::string client;     // the name it gave, for the history
  bool can_ask = false;   // whether a Question would reach a person
  std::optional<Answer> answer;
  // Asked for each step of a batch. Empty: every scope.
  std::function<bool(const std::string& scope)> holds;
  std::optional<Viewing> viewing;
};

// Nothing has changed yet. Put `message` to a person, then make the same call with their Answer.
struct Question {
  std::string message;
  std::string token;  // unguessable; works once, for five minutes, for this caller and call
};

struct CallOutcome {
  Reply reply;  // unless there is a question
  std::optional<Question> question;
  std::optional<Error> failure;
  bool token_unknown = false;  // the Answer's token is forged, expired, spent or someone else's
};

struct ToolTraits {
  std::string scope;  // that a token needs
  bool writes = false;
};

// Any thread may use it, and calls run side by side.
class ToolHost {
 public:
  virtual ~ToolHost() = default;

  virtual const config::Config& config() const = 0;
  virtual vault::Vault& vault() const = 0;
  virtual notes::Index& index() const = 0;

  // The entries of tools/list, with every field that the newest protocol has.
  virtual Json describe_tools() const = 0;
  // The error gives a near name, or the setting that lists the tool.
  virtual Result<ToolTraits> look_up(std::string_view name) const = 0;
  // For a name that look_up knows. Never throws and never waits for a person. Logs one line.
  virtual CallOutcome call(std::string_view name, Json arguments, const Caller& caller,
                           Progress& progress) const = 0;
};

}  // namespace vc::mcp
