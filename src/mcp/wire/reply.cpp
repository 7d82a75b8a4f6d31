#include "src/mcp/wire/reply.h"

#include "base/text/codec.h"

namespace vc::mcp {

Reply Reply::of_text(std::string text) {
  Reply reply;
  reply.text = std::move(text);
  return reply;
}

Reply Reply::of_image(ReplyImage image, std::string caption) {
  Reply reply = of_text(std::move(caption));
  reply.images.push_back(std::move(image));
  return reply;
}

Json error_to_json(const Error& error) {
  Json data{{"reason", reason_name(error.code)}, {"recovery", {{"hint", error.hint}}}};
  for (const auto& [key, detail] : error.data) {
    data[key] = std::visit([](const auto& value) { return Json(value); }, detail);
  }
  return {{"code", rpc_code(error.code)}, {"message", error.message}, {"data", std::move(data)}};
}

Json to_call_result(Reply reply) {
  const bool structured = !reply.fields.is_null();
  Json content = Json::array();
  for (const ReplyImage& image : reply.images) {
    content.push_back(
        {{"type", "image"}, {"mimeType", image.mime_type}, {"data", base64_encode(image.bytes)}});
  }
  if (reply.text.empty() && structured) reply.text = dump_json(reply.fields);
  content.push_back({{"type", "text"}, {"text", std::move(reply.text)}});

  Json result = Json::object();
  result.get_ref<Json::object_t&>().reserve(8);  // growing would copy the content
  if (reply.is_error) result["isError"] = true;
  result["content"] = std::move(content);
  if (structured) result["structuredContent"] = std::move(reply.fields);
  // Some clients refuse a result of 1 MB. The viewer then makes do with the content.
  constexpr std::size_t kLargestWithView = 980'000;
  if (!reply.view.is_null() &&
      dump_json(result).size() + dump_json(reply.view).size() <= kLargestWithView) {
    result["_meta"]["vaultcarver/view"] = std::move(reply.view);
  }
  return result;
}

}  // namespace vc::mcp
