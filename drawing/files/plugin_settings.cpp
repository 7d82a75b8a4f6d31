#include "drawing/files/plugin_settings.h"

#include <algorithm>

#include "base/json.h"
#include "base/text/strings.h"
#include "notes/yaml/properties.h"

namespace vc::drawing {
namespace {

// A number, or a text that is one, with or without "px".
std::optional<double> number_setting(const Json& settings, std::string_view key) {
  const Json& value = member(settings, key);
  if (value.is_number()) return value.get<double>();
  std::string_view text = trim(string_member(settings, key));
  if (text.ends_with("px")) text.remove_suffix(2);
  const Result<Json> parsed = parse_json(text);
  return parsed && parsed->is_number() ? std::optional(parsed->get<double>()) : std::nullopt;
}

std::optional<bool> flag_setting(const Json& settings, std::string_view key) {
  const Json& value = member(settings, key);
  return value.is_boolean() ? std::optional(value.get<bool>()) : std::nullopt;
}

void read_scale(const Json& settings, std::string_view key, ExportOptions& options) {
  const double scale = number_setting(settings, key).value_or(0);
  if (scale > 0) options.scale = std::clamp(scale, 0.1, 8.0);
}

void read_padding(const Json& settings, std::string_view key, ExportOptions& options) {
  options.padding = std::clamp(number_setting(settings, key).value_or(options.padding), 0.0, 500.0);
}

}  // namespace

PluginSettings PluginSettings::of(const vault::Settings& settings) {
  const Json data = settings.plugin("obsidian-excalidraw-plugin");
  PluginSettings plugin{.compress = bool_member(data, "compress"),
                        .exports_both_themes = bool_member(data, "autoExportLightAndDark")};
  const std::string_view folder = trim(string_member(data, "folder"));
  plugin.folder = folder.empty() ? "Excalidraw" : folder.substr(folder.starts_with('/') ? 1 : 0);
  const std::string type = ascii_lower(string_member(data, "embedType"));
  if (type == "svg") plugin.embed_format = PictureFormat::svg;
  if (type == "png") plugin.embed_format = PictureFormat::png;
  if (const double width = number_setting(data, "width").value_or(0); width >= 1) {
    plugin.embed_width = static_cast<int>(std::min(width, 1e6));
  }
  ExportOptions& options = plugin.exports;
  if (bool_member(data, "exportEmbedScene")) options.with_scene = true;
  if (!bool_member(data, "exportWithTheme", true)) options.theme = Theme::light;
  options.transparent = !bool_member(data, "exportWithBackground", true);
  read_scale(data, "pngExportScale", options);
  read_padding(data, "exportPaddingSVG", options);  // for a PNG too
  return plugin;
}

ExportOptions PluginSettings::export_options(std::string_view header, PictureFormat format) const {
  const Result<notes::Properties> read = notes::Properties::read(header);
  const Json own = read ? read->to_json() : Json();
  ExportOptions options = exports;
  options.format = format;
  if (const auto dark = flag_setting(own, "excalidraw-export-dark")) {
    options.theme = *dark ? Theme::dark : Theme::light;
  }
  if (const auto with_scene = flag_setting(own, "excalidraw-export-embed-scene")) {
    options.with_scene = with_scene;
  }
  options.transparent = bool_member(own, "excalidraw-export-transparent", options.transparent);
  options.is_mask = bool_member(own, "excalidraw-mask");
  read_padding(own, "excalidraw-export-svgpadding", options);
  read_padding(own, "excalidraw-export-padding", options);
  read_scale(own, "excalidraw-export-pngscale", options);
  if (format == PictureFormat::svg) options.scale = 1;
  return options;
}

}  // namespace vc::drawing
