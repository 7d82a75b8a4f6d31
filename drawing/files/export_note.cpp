#include "drawing/files/export_note.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/json.h"
#include "base/text/codec.h"
#include "base/text/strings.h"
#include "drawing/render/codec/codecs.h"

namespace vc::drawing {
namespace {

// Then come the version, the scale in thousandths, the theme, the background and, from version 2,
// whether the scene is kept. Version 1 has "usual" once for all three.
constexpr std::string_view kNoteOpening = "vaultcarver-export ";
constexpr std::string_view kSceneType = "application/vnd.excalidraw+json";
constexpr std::size_t kPngEndSize = 12;
constexpr std::size_t kSearchedHead = 1024;
constexpr std::size_t kSearchedTail = 160;

std::vector<std::string> options_in_words(const ExportOptions& options) {
  return {std::to_string(std::lround(options.scale * 1000)),
          !options.theme                  ? "own"
          : *options.theme == Theme::dark ? "dark"
                                          : "light",
          options.transparent ? "transparent" : "opaque",
          options.with_scene.value_or(false) ? "scene" : "bare"};
}

// What follows the note's opening, if there is a note.
std::optional<std::string_view> export_note_in(std::string_view picture) {
  const std::string_view tail =
      picture.substr(picture.size() - std::min(picture.size(), kSearchedTail));
  const std::size_t start = tail.rfind(kNoteOpening);
  if (start == std::string_view::npos) return std::nullopt;
  return tail.substr(start + kNoteOpening.size());
}

void add_png_text(std::string& png, std::string_view keyword, std::string_view text) {
  std::string chunk;
  rendering::append_png_chunk(chunk, "tEXt", fmt::format("{}{}{}", keyword, '\0', text));
  png.insert(png.size() - kPngEndSize, chunk);
}

bool has_scene(std::string_view picture) {
  return contains(picture, fmt::format("tEXt{}", kSceneType)) ||
         contains(picture, fmt::format("<!-- payload-type:{}", kSceneType));
}

}  // namespace

void add_scene(std::string& picture, PictureFormat format, std::string_view scene_json) {
  // Excalidraw reads each byte of this as a character, which makes UTF-8 the "bstring" it expects.
  const std::string payload = dump_json(Json::object(
      {{"version", "1"}, {"encoding", "bstring"}, {"compressed", false}, {"encoded", scene_json}}));
  if (format == PictureFormat::png) return add_png_text(picture, kSceneType, payload);
  picture.insert(picture.find('>') + 1,
                 fmt::format("<!-- svg-source:excalidraw --><metadata><!-- payload-type:{} -->"
                             "<!-- payload-version:2 --><!-- payload-start -->{}"
                             "<!-- payload-end --></metadata>",
                             kSceneType, base64_encode(payload)));
}

void add_export_note(std::string& picture, const ExportOptions& options,
                     const ExportOptions& usual) {
  std::vector<std::string> words = options_in_words(options);
  const std::vector<std::string> usual_words = options_in_words(usual);
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (words[at] == usual_words[at]) words[at] = "usual";
  }
  const std::string note = fmt::format("{}2 {} ", kNoteOpening, join(words, " "));
  if (options.format == PictureFormat::png) return add_png_text(picture, "Comment", note);
  picture += fmt::format("<!-- {}-->\n", note);
}

bool has_export_note(std::string_view picture) {
  return export_note_in(picture).has_value();
}

bool says_it_is_exported(std::string_view picture) {
  return has_export_note(picture) || has_scene(picture) ||
         contains(picture.substr(0, kSearchedHead), "svg-source:excalidraw");
}

ExportOptions remembered_options(std::string_view picture, ExportOptions usual) {
  const std::optional<std::string_view> note = export_note_in(picture);
  std::vector<std::string_view> words = split_words(note.value_or(""));
  words.resize(5);
  if (const auto thousandths = parse_integer(words[1])) {
    usual.scale = static_cast<double>(*thousandths) / 1000;
  }
  if (words[2] == "dark") usual.theme = Theme::dark;
  if (words[2] == "light") usual.theme = Theme::light;
  if (words[3] == "transparent" || words[3] == "opaque") usual.transparent = words[3] != "opaque";
  if (!usual.with_scene && (note ? words[4] == "scene" : has_scene(picture))) {
    usual.with_scene = true;
  }
  return usual;
}

}  // namespace vc::drawing
