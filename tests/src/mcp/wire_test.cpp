#include <doctest/doctest.h>

#include "src/mcp/stdio/line_splitter.h"
#include "src/mcp/wire/outline.h"

namespace vc::mcp {

TEST_CASE("an outline keeps only the top level, wherever the text is cut") {
  const struct {
    std::string why, text, outline;
  } cases[] = {
      {"nested values go", R"({"a":{"id":1,"b":[2]},"id":3})", R"({"a":0,"id":3})"},
      {"brackets in strings are text", R"({"a":["]}"],"id":"{"})", R"({"a":0,"id":"{"})"},
      {"escapes are followed", R"({"a":["\"]","\\"],"id":3})", R"({"a":0,"id":3})"},
      {"an unclosed value hides the rest", R"({"a":[[],"id":3})", R"({"a":0)"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    for (std::size_t cut = 0; cut <= row.text.size(); ++cut) {
      Outline outline;
      outline.feed(row.text.substr(0, cut));
      outline.feed(row.text.substr(cut));
      CHECK(outline.text() == row.outline);
    }
  }
}

TEST_CASE("lines become the same messages, wherever the stream is cut") {
  const std::string stream =
      "{\"jsonrpc\":\"2.0\",\"method\":\"é\"}\r\n\n{\n{\"jsonrpc\":\"2.0\",\"method\":\"last\"}";
  for (std::size_t cut = 0; cut <= stream.size(); ++cut) {
    std::vector<std::string> methods;
    LineSplitter lines([&](const Message& message) { methods.push_back(message.method); });
    lines.feed(stream.substr(0, cut));
    lines.feed(stream.substr(cut));
    lines.end_line();
    CHECK(methods == std::vector<std::string>{"é", "", "last"});
  }
}

}  // namespace vc::mcp
