#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/json.h"

namespace vc::mcp {

struct ReplyImage {
  std::string mime_type;
  std::string bytes;
};

// A tool's answer. Usually just its fields: `return Reply(Json{{"path", path}});`
struct Reply {
  Reply() = default;
  Reply(Json structured) : fields(std::move(structured)) {}

  static Reply of_text(std::string text);
  // Has no fields, since some clients drop the picture when there are any.
  static Reply of_image(ReplyImage image, std::string caption);

  Json fields;       // `structuredContent`; null for none
  std::string text;  // the text block; when empty, the fields as JSON
  std::vector<ReplyImage> images;
  bool is_error = false;
  Json view;  // for the person and not the model; only if the Caller is `viewing`
};

// {code, message, data{reason, recovery{hint}, …}}, which is also a JSON-RPC error.
Json error_to_json(const Error& error);

// The result of tools/call: {content, structuredContent?, isError?}.
Json to_call_result(Reply reply);

}  // namespace vc::mcp
