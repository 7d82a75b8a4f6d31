#include "notes/yaml/writer.h"

#include "base/json.h"
#include "base/text/strings.h"
#include "notes/parse/yaml/syntax.h"

namespace vc::notes::yaml_writer {

namespace {

Layout nested(Layout layout) {
  return {layout.indent + 2, layout.line_break};
}

}  // namespace

bool takes_lines(const Json& value) {
  return value.is_structured() && !value.empty();
}

std::string string_text(std::string_view text, Context context) {
  if (context != Context::json && yaml_syntax::can_be_plain(text, context == Context::flow)) {
    return std::string(text);
  }
  return '"' + yaml_syntax::escape_double_quoted(text) + '"';
}

std::string inline_text(const Json& value, Context context) {
  if (value.is_string()) return string_text(value.get_ref<const std::string&>(), context);
  if (!value.is_structured()) return dump_json(value);
  const Context inner = context == Context::json ? context : Context::flow;
  std::vector<std::string> parts;
  for (const auto& [key, child] : value.items()) {
    parts.push_back((value.is_object() ? string_text(key, inner) + ": " : "") +
                    inline_text(child, inner));
  }
  return value.is_object() ? '{' + join(parts, ", ") + '}' : '[' + join(parts, ", ") + ']';
}

std::string item_lines(const Json& item, Layout layout) {
  std::string lines = std::string(layout.indent, ' ') + "- ";
  if (takes_lines(item)) return lines + collection_lines(item, nested(layout)).substr(lines.size());
  return lines.append(inline_text(item, Context::block)).append(layout.line_break);
}

std::string entry_lines(std::string_view key, const Json& value, Layout layout) {
  std::string lines = std::string(layout.indent, ' ') + string_text(key, Context::block) + ':';
  if (takes_lines(value)) {
    return lines.append(layout.line_break).append(collection_lines(value, nested(layout)));
  }
  return lines.append(" ").append(inline_text(value, Context::block)).append(layout.line_break);
}

std::string collection_lines(const Json& collection, Layout layout) {
  std::string lines;
  for (const auto& [key, child] : collection.items()) {
    lines += collection.is_object() ? entry_lines(key, child, layout) : item_lines(child, layout);
  }
  return lines;
}

}  // namespace vc::notes::yaml_writer
