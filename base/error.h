#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace vc {

// Every reason for which a call can fail, with its JSON-RPC code. Clients match on the names,
// so a released one never changes.
#define VC_ERROR_REASONS(REASON)            \
  REASON(omnisearch_unreachable, -32000)    \
  REASON(obsidian_unreachable, -32000)      \
  REASON(certificate_rejected, -32000)      \
  REASON(note_missing, -32001)              \
  REASON(section_missing, -32001)           \
  REASON(no_active_file, -32001)            \
  REASON(periodic_not_found, -32001)        \
  REASON(command_unknown, -32001)           \
  REASON(change_missing, -32001)            \
  REASON(view_missing, -32001)              \
  REASON(file_exists, -32002)               \
  REASON(ambiguous_path, -32002)            \
  REASON(ambiguous_section, -32002)         \
  REASON(conflict, -32002)                  \
  REASON(hash_mismatch, -32002)             \
  REASON(destination_exists, -32002)        \
  REASON(recovery_pending, -32002)          \
  REASON(path_forbidden, -32005)            \
  REASON(insufficient_scope, -32005)        \
  REASON(api_key_rejected, -32006)          \
  REASON(path_traversal, -32007)            \
  REASON(path_is_directory, -32007)         \
  REASON(periodic_disabled, -32007)         \
  REASON(section_required, -32007)          \
  REASON(section_target_missing, -32007)    \
  REASON(content_preexists, -32007)         \
  REASON(frontmatter_invalid, -32007)       \
  REASON(regex_invalid, -32007)             \
  REASON(regex_unsafe, -32007)              \
  REASON(tags_required, -32007)             \
  REASON(value_required, -32007)            \
  REASON(query_required, -32007)            \
  REASON(logic_required, -32007)            \
  REASON(logic_invalid, -32007)             \
  REASON(path_prefix_invalid_mode, -32007)  \
  REASON(context_length_too_large, -32007)  \
  REASON(patch_rejected, -32007)            \
  REASON(invalid_path, -32007)              \
  REASON(not_utf8, -32007)                  \
  REASON(limit_exceeded, -32007)            \
  REASON(drawing_invalid, -32007)           \
  REASON(element_missing, -32007)           \
  REASON(duplicate_id, -32007)              \
  REASON(mermaid_invalid, -32007)           \
  REASON(mermaid_unsupported, -32007)       \
  REASON(drawing_protected, -32007)         \
  REASON(query_invalid, -32007)             \
  REASON(query_unsupported, -32007)         \
  REASON(cancelled, -32600)                 \
  REASON(client_capability_missing, -32600) \
  REASON(confirmation_required, -32600)     \
  REASON(invalid_arguments, -32602)         \
  REASON(io_error, -32603)                  \
  REASON(internal_error, -32603)

enum class Errc : std::uint8_t {
#define VC_ENUMERATOR(name, code) name,
  VC_ERROR_REASONS(VC_ENUMERATOR)
#undef VC_ENUMERATOR
};

std::string_view reason_name(Errc code);
int rpc_code(Errc code);

using ErrorDetail = std::variant<std::string, std::int64_t, std::vector<std::string>,
                                 std::map<std::string, std::string>>;

enum class Remedy : std::uint8_t;  // base/remedy.h

// A failure as its reader needs it: `message` names the cause and `hint` the remedy.
//   return Error(Errc::note_missing, "No note at 'a.md'.", "List the folder.").with("path", path);
struct Error {
  Error(Errc reason, std::string cause, std::string advice);
  // For a remedy that takes a tool. `advice` names none, and may be empty.
  Error(Errc reason, std::string cause, Remedy next_step, std::string advice = {});
  // Not inline: nearly every function passes an Error on, and would hold a copy of this code.
  Error(const Error&);
  Error(Error&&) noexcept;
  Error& operator=(const Error&);
  Error& operator=(Error&&) noexcept;
  ~Error();

  // Adds a field to the `data` that the client gets, or replaces it.
  Error&& with(std::string_view key, ErrorDetail value) &&;
  // Adds the field only if the error lacks it.
  Error&& with_default(std::string_view key, ErrorDetail value) &&;
  const ErrorDetail* detail(std::string_view key) const;

  Errc code;
  std::string message;
  std::string hint;
  Remedy remedy{};
  std::vector<std::pair<std::string, ErrorDetail>> data;
};

// `what` is too large, as in limit_error("The note", "16 MiB", "Split it.").
Error limit_error(std::string_view what, std::string_view limit, std::string remedy);

}  // namespace vc
