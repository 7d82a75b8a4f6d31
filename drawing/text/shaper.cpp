#include "drawing/text/shaper.h"

#include <fontconfig/fontconfig.h>
#include <hb-ot.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

#include <map>
#include <string>

#include "base/text/unicode.h"
#include "drawing/text/characters.h"
#include "drawing/text/glyph_face.h"

namespace vc::drawing {
namespace {

// Pango counts in whole 1024ths of a pixel. At this size they are finer than any font's units.
constexpr double kUnitsPerEm = 100.0 * PANGO_SCALE;

template <typename T>
using GlibObject = Owned<T, g_object_unref>;

GlibObject<PangoFontMap> font_map_with(std::span<const BundledFont* const> fonts,
                                       const BundledFont* last_resort) {
  // Adding single files needs no cache folder, so nothing is written anywhere.
  const Owned<FcConfig, FcConfigDestroy> config(last_resort != nullptr ? FcInitLoadConfigAndFonts()
                                                                       : FcConfigCreate());
  const auto add = [&](const BundledFont* font) {
    FcConfigAppFontAddFile(config.get(), reinterpret_cast<const FcChar8*>(font->path().c_str()));
  };
  for (const BundledFont* font : fonts) add(font);
  if (last_resort != nullptr) add(last_resort);
  GlibObject<PangoFontMap> map(pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT));
  pango_fc_font_map_set_config(reinterpret_cast<PangoFcFontMap*>(map.get()), config.get());
  return map;
}

// Unhinted and unrounded, as a browser sets text on a canvas.
GlibObject<PangoContext> context_for(PangoFontMap* map, const std::string& families) {
  GlibObject<PangoContext> context(pango_font_map_create_context(map));
  const Owned<cairo_font_options_t, cairo_font_options_destroy> options(
      cairo_font_options_create());
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context.get(), options.get());
  pango_context_set_round_glyph_positions(context.get(), FALSE);
  // Not the user's language, which would choose other glyphs on other machines.
  pango_context_set_language(context.get(), pango_language_from_string("en"));

  const Owned<PangoFontDescription, pango_font_description_free> font(pango_font_description_new());
  pango_font_description_set_family(font.get(), families.c_str());
  pango_font_description_set_absolute_size(font.get(), kUnitsPerEm);
  pango_context_set_font_description(context.get(), font.get());
  return context;
}

}  // namespace

void ShapedText::append(const ShapedText& more) {
  for (ShapedGlyph glyph : more.glyphs) {
    glyph.x += width;
    glyphs.push_back(glyph);
  }
  width += more.width;
}

struct Shaper::State {
  GlibObject<PangoLayout> layout;
  std::map<cairo_font_face_t*, GlyphFace> faces;

  const GlyphFace* face_of(PangoFont* font) {
    cairo_scaled_font_t* scaled =
        pango_cairo_font_get_scaled_font(reinterpret_cast<PangoCairoFont*>(font));
    if (scaled == nullptr) return nullptr;
    const auto [entry, added] = faces.try_emplace(cairo_scaled_font_get_font_face(scaled));
    if (added) {
      hb_face_t* tables = hb_font_get_face(pango_font_get_hb_font(font));
      entry->second.cairo.reset(cairo_font_face_reference(entry->first));
      entry->second.colored =
          hb_ot_color_has_png(tables) != 0 || hb_ot_color_has_layers(tables) != 0;
    }
    return &entry->second;
  }

  void add_run(ShapedText& shaped, const PangoGlyphItem& run) {
    const GlyphFace* face = face_of(run.item->analysis.font);
    for (const PangoGlyphInfo& info : std::span(run.glyphs->glyphs, run.glyphs->num_glyphs)) {
      ShapedGlyph glyph{face, info.glyph, shaped.width + (info.geometry.x_offset / kUnitsPerEm),
                        info.geometry.y_offset / kUnitsPerEm, info.geometry.width / kUnitsPerEm};
      if ((info.glyph & PANGO_GLYPH_UNKNOWN_FLAG) != 0) {
        std::string character;
        append_utf8(character, info.glyph & ~PANGO_GLYPH_UNKNOWN_FLAG);
        glyph.face = nullptr;
        glyph.advance = assumed_width(character);
      }
      if (info.glyph != PANGO_GLYPH_EMPTY) shaped.glyphs.push_back(glyph);
      shaped.width += glyph.advance;
    }
  }
};

Shaper::Shaper(std::span<const BundledFont* const> fonts, const BundledFont* last_resort)
    : state_(std::make_unique<State>()) {
  std::string families;
  for (const BundledFont* font : fonts) families.append(font->name_in_file()).append(",");
  // Named, so that they come before the last resort.
  families += "Noto Sans CJK SC,PingFang SC,sans-serif";
  const GlibObject<PangoFontMap> map = font_map_with(fonts, last_resort);
  state_->layout.reset(pango_layout_new(context_for(map.get(), families).get()));
  pango_layout_set_single_paragraph_mode(state_->layout.get(), TRUE);
}

Shaper::~Shaper() = default;

ShapedText Shaper::shape(std::string_view line) {
  pango_layout_set_text(state_->layout.get(), line.data(), static_cast<int>(line.size()));
  ShapedText shaped;
  const PangoLayoutLine* laid_out = pango_layout_get_line_readonly(state_->layout.get(), 0);
  for (const GSList* run = laid_out->runs; run != nullptr; run = run->next) {
    state_->add_run(shaped, *static_cast<const PangoGlyphItem*>(run->data));
  }
  return shaped;
}

}  // namespace vc::drawing
