#include "src/tools/core/delete_gate.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::tools {
namespace {

bool is_permanent(const vault::Deletion& deletion) {
  return deletion.method == vault::DeleteMethod::permanent;
}

std::string files_digest(std::span<const vault::Deletion> deletions) {
  Json facts = Json::array();
  for (const vault::Deletion& deletion : deletions) {
    facts.push_back({sha256_hex(deletion.path), deletion.method, sha256_hex(deletion.fingerprint)});
  }
  return sha256_hex(dump_json(facts));
}

// Clients may reorder keys between the question and the answer.
void append_canonical(std::string& out, const Json& value) {
  if (!value.is_structured()) {
    out += dump_json(value) + ",";
    return;
  }
  std::vector<std::string> parts;
  for (const auto& item : value.items()) {
    if (item.key() == "confirmToken") continue;
    append_canonical(parts.emplace_back(dump_json(item.key()) + ":"), item.value());
  }
  std::ranges::sort(parts);
  out += "{" + join(parts, "") + "}";
}

std::string describe_deletion(const vault::Deletion& deletion) {
  std::string size = counted(deletion.bytes, "byte");
  if (deletion.is_folder) size = counted(deletion.files, "file") + ", " + size;
  if (deletion.hidden_files > 0) size += ", and " + counted(deletion.hidden_files, "hidden file");
  return fmt::format("{}{} ({})", deletion.is_folder ? "the folder " : "", quote(deletion.path),
                     size);
}

std::string list_deletions(std::vector<const vault::Deletion*> deletions) {
  constexpr std::size_t kMostNamed = 20;
  // What cannot be taken back must not hide behind "and more".
  std::ranges::stable_partition(deletions,
                                [](const vault::Deletion* item) { return is_permanent(*item); });
  std::size_t files = 0;
  std::uint64_t bytes = 0;
  std::string lines;
  for (std::size_t i = 0; i < deletions.size(); ++i) {
    files += deletions[i]->files;
    bytes += deletions[i]->bytes;
    if (i >= kMostNamed) continue;
    lines += fmt::format("\n- {}{}", describe_deletion(*deletions[i]),
                         is_permanent(*deletions[i]) ? ", permanently" : "");
  }
  if (deletions.size() > kMostNamed)
    lines += fmt::format("\n- and {} more", deletions.size() - kMostNamed);
  return fmt::format("Delete {} ({})?{}\n", counted(files, "file"), counted(bytes, "byte"), lines);
}

std::string question_text(std::span<const vault::Deletion> deletions, std::size_t broken_links) {
  const bool permanent = std::ranges::any_of(deletions, is_permanent);
  std::string text;
  if (deletions.size() == 1) {
    text = fmt::format("{} {}? ", permanent ? "Permanently delete" : "Delete",
                       describe_deletion(deletions[0]));
  } else {
    std::vector<const vault::Deletion*> items;
    for (const vault::Deletion& deletion : deletions) items.push_back(&deletion);
    text = list_deletions(std::move(items));
  }
  return fmt::format(
      "{}{} will break. {}", text, counted(broken_links, "link"),
      permanent ? "This cannot be undone." : "It goes to the trash, and can be undone.");
}

Error void_consent(std::string cause) {
  return {Errc::conflict, std::move(cause),
          "Make the call again without the old answer, to ask anew."};
}

}  // namespace

DeleteGate::DeleteGate(policy::ConsentLedger& ledger, const config::Config& config,
                       const mcp::Caller& caller, std::string_view tool_name, const Json& arguments)
    : ledger_(ledger),
      config_(config),
      caller_(caller),
      tool_name_(tool_name),
      arguments_(arguments) {}

Result<void> DeleteGate::take_answer() {
  const std::string_view agent_token = string_member(arguments_, "confirmToken");
  if (!caller_.answer && agent_token.empty()) return {};
  granted_ =
      caller_.answer
          ? ledger_.redeem(caller_.answer->token, caller_.principal, policy::ConsentChannel::person)
          : ledger_.redeem(agent_token, caller_.principal, policy::ConsentChannel::agent);
  token_unknown_ = caller_.answer && !granted_;
  if (caller_.answer && !caller_.answer->accepted) {
    return Error(Errc::cancelled, "The delete was not confirmed, and nothing was changed.",
                 "Do not try again unless the person asks for it.");
  }
  if (!granted_) return void_consent("The consent is unknown, expired or already used.");
  if (granted_->call_digest != call_digest())
    return void_consent("The consent was given for other arguments.");
  return {};
}

Result<void> DeleteGate::check_enabled(std::span<const vault::Deletion> deletions) const {
  if (deletions.empty() || config_.enable_delete) return {};
  return Error(Errc::path_forbidden,
               fmt::format("This would delete {}, and deleting is switched off.",
                           quote(deletions[0].path)),
               "The operator can switch it on with OBSIDIAN_ENABLE_DELETE=true.")
      .with("path", deletions[0].path)
      .with("op", "write")
      .with("subreason", "delete_disabled");
}

Result<void> DeleteGate::check_consent(std::span<const vault::Deletion> deletions,
                                       std::size_t broken_links) {
  if (deletions.empty()) return {};
  if (!granted_) return ask(deletions, broken_links);
  if (granted_->files_digest == files_digest(deletions)) return {};
  return void_consent("What would be deleted has changed since the question was asked.")
      .with("path", deletions[0].path);
}

std::string DeleteGate::call_digest() const {
  std::string canonical(tool_name_);
  append_canonical(canonical, arguments_);
  return sha256_hex(canonical);
}

Error DeleteGate::ask(std::span<const vault::Deletion> deletions, std::size_t broken_links) {
  const bool permanent = std::ranges::any_of(deletions, is_permanent);
  if (!caller_.can_ask &&
      (permanent || config_.confirm_fallback != config::ConfirmFallback::trash)) {
    return Error(
               Errc::client_capability_missing,
               "A person must confirm a delete, and this client cannot ask one.",
               fmt::format(
                   "Use a client with elicitation, or `vaultcarver call` in a terminal. Or "
                   "have the operator set OBSIDIAN_CONFIRM_FALLBACK=dialog, which needs a desktop "
                   "(on Linux, DISPLAY and zenity or kdialog){}.",
                   permanent ? "" : ", or OBSIDIAN_CONFIRM_FALLBACK=trash"))
        .with("path", deletions[0].path);
  }
  std::string message = question_text(deletions, broken_links);
  if (!config_.vault_label.empty()) {
    message.insert(0, fmt::format("In the vault {}: ", quote(config_.vault_label)));
  }
  const std::string token = ledger_.issue(
      caller_.principal,
      caller_.can_ask ? policy::ConsentChannel::person : policy::ConsentChannel::agent,
      {call_digest(), files_digest(deletions)});
  if (caller_.can_ask) question_ = mcp::Question{message, token};
  return Error(Errc::confirmation_required, message,
               fmt::format("Put this question to the person. If they agree, repeat the call within "
                           "five minutes, adding confirmToken \"{}\".",
                           token))
      .with("question", message)
      .with("confirmToken", token);
}

}  // namespace vc::tools
