#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "src/config/config.h"
#include "src/tools/core/tool.h"

namespace vc {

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
  std::optional<Errc> failure;
  bool token_unknown = false;  // the Answer's token is forged, expired, spent or someone else's
};

// The vault's features without the wire: the tools that the settings enable, and the one way to
// run them. Any thread may use it, and calls run side by side.
class Toolbox {
 public:
  // Opens the vault. Does not walk it.
  static Result<std::unique_ptr<Toolbox>> open(Config config);
  Toolbox(const Toolbox&) = delete;
  Toolbox& operator=(const Toolbox&) = delete;
  ~Toolbox();

  const Config& config() const;
  Vault& vault() const;
  Index& index() const;
  Bridge& bridge() const;

  // In a stable order. A tool that is not listed is not found either.
  const std::vector<Tool>& tools() const;
  const Tool* find(std::string_view name) const;
  // Why `name` is not found: a near name, or the setting that lists it.
  Error explain_unknown_tool(std::string_view name) const;

  // Never throws and never waits for a person. Logs one line.
  CallOutcome call(const Tool& tool, Json arguments, const Caller& caller,
                   Progress& progress) const;

  // Runs `read` with what a read-only tool is handed, for resources and completions.
  void with_read_access(Progress& progress, const std::function<void(Call&)>& read) const;

 private:
  struct Parts;
  explicit Toolbox(std::unique_ptr<Parts> parts);

  Request make_request(const Caller& caller, Progress& progress) const;

  std::unique_ptr<Parts> parts_;
};

}  // namespace vc
