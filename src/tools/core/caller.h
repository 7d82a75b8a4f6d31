#pragma once

// Who makes a call, and what comes back.

#include <functional>
#include <optional>
#include <string>

#include "src/tools/core/reply.h"

namespace vc::tools {

struct Tool;

// A person's reply to a Question. Anything but a plain yes is not `accepted`.
struct Answer {
  std::string token;
  bool accepted = false;
};

// Who calls, as the transport knows it.
struct Caller {
  std::string principal;  // consent is tied to this; over HTTP, the identity and the session
  std::string client;     // the name it gave, for the history
  bool can_ask = false;   // whether a Question would reach a person
  std::optional<Answer> answer;
  std::function<bool(const Tool&)> may_use;  // empty: every listed tool. Batch steps obey it too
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

}  // namespace vc::tools
