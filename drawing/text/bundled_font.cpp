#include "drawing/text/bundled_font.h"

#include <fmt/format.h>
#include <hb-subset.h>
#include <hb.h>

#include <array>
#include <filesystem>
#include <memory>
#include <mutex>

#include "drawing/text/owned.h"
#include "platform/process.h"

namespace vc::drawing {
namespace {

struct TypefaceNames {
  std::string_view file, in_file, shown;
};

// In the order of Typeface.
constexpr std::array<TypefaceNames, 8> kTypefaceNames = {{
    {"Cascadia.ttf", "Cascadia Code", "Cascadia"},
    {"ComicShanns.ttf", "Comic Shanns Regular", "Comic Shanns"},
    {"Excalifont.ttf", "Excalifont", "Excalifont"},
    {"Liberation.ttf", "Liberation Sans", "Liberation Sans"},
    {"Lilita.ttf", "Lilita One", "Lilita One"},
    {"Nunito.ttf", "Nunito ExtraLight", "Nunito"},
    {"Virgil.ttf", "Virgil", "Virgil"},
    {"Xiaolai.ttf", "Xiaolai SC", "Xiaolai"},
}};

const TypefaceNames& names_of(Typeface typeface) {
  return kTypefaceNames.at(static_cast<std::size_t>(typeface));
}

// Beside the program in a build folder, and beside its `bin` once installed.
std::filesystem::path fonts_folder() {
  constexpr std::string_view kFolder = "share/vaultcarver/fonts";
  const std::filesystem::path program =
      std::filesystem::path(platform::program_path()).parent_path();
  std::error_code ignored;
  if (std::filesystem::exists(program / kFolder, ignored)) return program / kFolder;
  return program.parent_path() / kFolder;
}

}  // namespace

Result<const BundledFont*> BundledFont::open(Typeface typeface) {
  static std::mutex mutex;
  static std::array<const BundledFont*, kTypefaceNames.size()> fonts{};
  const std::lock_guard lock(mutex);
  const BundledFont*& font = fonts.at(static_cast<std::size_t>(typeface));
  if (font != nullptr) return font;

  std::string path = (fonts_folder() / names_of(typeface).file).generic_string();
  const Owned<hb_blob_t, hb_blob_destroy> bytes(hb_blob_create_from_file(path.c_str()));
  const Owned<hb_face_t, hb_face_destroy> face(hb_face_create(bytes.get(), 0));
  if (hb_face_get_glyph_count(face.get()) == 0) {
    return Error(Errc::io_error, fmt::format("The font {} is missing or damaged.", path),
                 "Build or install vaultcarver again, and keep its share folder with the program.");
  }
  font = new BundledFont(typeface, std::move(path), hb_font_create(face.get()));
  return font;
}

std::string_view BundledFont::name_in_file() const {
  return names_of(typeface_).in_file;
}

std::string_view BundledFont::name() const {
  return names_of(typeface_).shown;
}

bool BundledFont::covers(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(font_, character, &glyph) != 0;
}

std::string BundledFont::subset(const std::set<char32_t>& characters) const {
  const Owned<hb_subset_input_t, hb_subset_input_destroy> wanted(hb_subset_input_create_or_fail());
  if (!wanted) return {};
  for (const char32_t character : characters) {
    hb_set_add(hb_subset_input_unicode_set(wanted.get()), character);
  }
  hb_subset_input_set_flags(wanted.get(), HB_SUBSET_FLAGS_NO_HINTING);
  const Owned<hb_face_t, hb_face_destroy> face(
      hb_subset_or_fail(hb_font_get_face(font_), wanted.get()));
  if (!face) return {};
  const Owned<hb_blob_t, hb_blob_destroy> bytes(hb_face_reference_blob(face.get()));
  unsigned size = 0;
  const char* data = hb_blob_get_data(bytes.get(), &size);
  return {data, size};
}

}  // namespace vc::drawing
