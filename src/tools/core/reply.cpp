#include "src/tools/core/reply.h"

#include <fmt/core.h>

#include "src/tools/core/remedies.h"

namespace vc::tools {

Reply failure_reply(const Error& error) {
  const Error shown = worded(error);
  Reply reply(Json{{"error", mcp::error_to_json(shown)}});
  reply.text = fmt::format("Error: {}\n\nRecovery: {}", shown.message, shown.hint);
  reply.is_error = true;
  return reply;
}

}  // namespace vc::tools
