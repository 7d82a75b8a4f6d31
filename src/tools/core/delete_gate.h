#pragma once

#include <optional>
#include <span>
#include <string>

#include "policy/consent.h"
#include "src/config/config.h"
#include "src/mcp/tool_host.h"

namespace vc::tools {

// Stands between one call and whatever it would delete, whichever tool staged that.
class DeleteGate {
 public:
  // `arguments` must outlive the gate.
  DeleteGate(policy::ConsentLedger& ledger, const config::Config& config, const mcp::Caller& caller,
             std::string_view tool_name, const Json& arguments);

  // Spends the token that the call brings, if any. Fails unless it is a yes to this very call.
  Result<void> take_answer();

  // Fails unless deleting is switched on.
  Result<void> check_enabled(std::span<const vault::Deletion> deletions) const;

  // Fails unless the answer covers exactly these deletions. Without one, it leaves a question.
  Result<void> check_consent(std::span<const vault::Deletion> deletions, std::size_t broken_links);

  const std::optional<mcp::Question>& question() const { return question_; }
  bool token_unknown() const { return token_unknown_; }

 private:
  std::string call_digest() const;
  Error ask(std::span<const vault::Deletion> deletions, std::size_t broken_links);

  policy::ConsentLedger& ledger_;
  const config::Config& config_;
  const mcp::Caller& caller_;
  std::string_view tool_name_;
  const Json& arguments_;
  std::optional<policy::ConsentTerms> granted_;
  std::optional<mcp::Question> question_;
  bool token_unknown_ = false;
};

}  // namespace vc::tools
