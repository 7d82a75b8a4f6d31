#include "drawing/files/export_note.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text/strings.h"
#include "drawing/render/codec/codecs.h"

namespace vc::drawing {
namespace {

// With the version of what follows: the scale in thousandths, the theme and the background.
constexpr std::string_view kNoteOpening = "vaultcarver-export 1 ";
constexpr std::size_t kPngEndSize = 12;
constexpr std::size_t kSearchedHead = 1024;
constexpr std::size_t kSearchedTail = 160;

std::string options_in_words(const RenderOptions& options) {
  const std::string_view theme = !options.theme                  ? "own"
                                 : *options.theme == Theme::dark ? "dark"
                                                                 : "light";
  return fmt::format("{} {} {}", std::lround(options.scale * 1000), theme,
                     options.transparent ? "transparent" : "opaque");
}

// What follows the note's opening, if there is a note.
std::optional<std::string_view> export_note_in(std::string_view picture) {
  const std::string_view tail =
      picture.substr(picture.size() - std::min(picture.size(), kSearchedTail));
  const std::size_t start = tail.rfind(kNoteOpening);
  if (start == std::string_view::npos) return std::nullopt;
  return tail.substr(start + kNoteOpening.size());
}

}  // namespace

void add_export_note(std::string& picture, const RenderOptions& options,
                     const RenderOptions& usual) {
  const std::string words = options_in_words(options);
  const std::string note =
      fmt::format("{}{} ", kNoteOpening, words == options_in_words(usual) ? "usual" : words);
  if (options.format == PictureFormat::svg) {
    picture += fmt::format("<!-- {}-->\n", note);
  } else {
    std::string chunk;
    rendering::append_png_chunk(chunk, "tEXt", fmt::format("Comment{}{}", '\0', note));
    picture.insert(picture.size() - kPngEndSize, chunk);
  }
}

bool has_export_note(std::string_view picture) {
  return export_note_in(picture).has_value();
}

bool says_it_is_exported(std::string_view picture) {
  return has_export_note(picture) ||
         contains(picture.substr(0, kSearchedHead), "svg-source:excalidraw");
}

void read_export_note(std::string_view picture, RenderOptions& options) {
  const std::vector<std::string_view> words = split_words(export_note_in(picture).value_or(""));
  const auto thousandths = words.size() < 3 ? std::nullopt : parse_integer(words[0]);
  if (!thousandths) return;
  options.scale = static_cast<double>(*thousandths) / 1000;
  if (words[1] != "own") options.theme = words[1] == "dark" ? Theme::dark : Theme::light;
  options.transparent = words[2] == "transparent";
}

}  // namespace vc::drawing
