#include "drawing/edit/protection.h"

#include "base/text/strings.h"
#include "tests/support/results.h"

namespace vc::drawing {

TEST_CASE("what each access may do to a drawing") {
  const std::string plain = R"({"type":"excalidraw","elements":[]})";
  const std::string drawing =
      "---\nexcalidraw-plugin: parsed\n---\nBack\n\n# Excalidraw Data\n\n## Text Elements\n"
      "[[Old]] ^12345678\n\n%%\n## Drawing\n```json\n" +
      plain + "\n```\n%%";
  const auto with = [&](std::string_view from, std::string_view to) {
    return replace_all(drawing, from, to);
  };
  const std::string scripted = with("parsed\n", "parsed\nexcalidraw-onload-script: run()\n");
  const std::string refused = "drawing_protected";
  using enum DrawingAccess;
  const struct {
    std::string why;
    std::optional<std::string> before;
    std::string after;
    DrawingAccess access;
    std::string expected;
    std::string path = "a.md";
  } cases[] = {
      {"edit the back", drawing, with("Back", "Rear\n%%\nnote\n%%"), back_of_note, "ok"},
      {"add a property", drawing, with("parsed\n", "parsed\na: 1\n"), back_of_note, "ok"},
      {"edit a text entry", drawing, with("Old", "New"), back_of_note, refused},
      {"append below the data", drawing, drawing + "\nx", back_of_note, refused},
      {"add a heading of the data", drawing, with("Back", "## Drawing"), back_of_note, refused},
      {"unmark it", drawing, with("excalidraw-plugin", "other"), back_of_note, refused},
      {"rewrite a link", drawing, with("Old", "New"), links, "ok"},
      {"rewrite the scene", drawing, with("[]", "[ ]"), links, refused},
      {"replace it", drawing, with("[]", "[ ]"), whole_file, "ok"},
      {"replace it with a broken one", drawing, with("[]", "["), whole_file, "drawing_invalid"},
      {"write a note under a drawing's name",
       {},
       "Text",
       whole_file,
       "drawing_invalid",
       "a.excalidraw.md"},
      {"add a script", drawing, scripted, whole_file, refused},
      {"add a script to any note",
       {},
       "---\n\"excalidraw-onload\\x2dscript\": x\n---\n",
       whole_file,
       refused},
      {"change a script", scripted, replace_all(scripted, "run", "walk"), back_of_note, refused},
      {"edit beside a script", scripted, replace_all(scripted, "Back", "Rear"), back_of_note, "ok"},
      {"mention the script", "", "---\nabout: excalidraw-onload-script\n---\n", back_of_note, "ok"},
      {"append to a plain file", plain, plain + "\n", back_of_note, refused, "a.excalidraw"},
      {"write a broken plain file", {}, "{}", back_of_note, "drawing_invalid", "a.excalidraw"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    CHECK(testing::outcome(check_drawing_change(row.path, row.before, row.after, row.access)) ==
          row.expected);
  }
}

}  // namespace vc::drawing
