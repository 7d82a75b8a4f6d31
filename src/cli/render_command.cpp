#include <fmt/core.h>

#include <filesystem>

#include "base/text/numbers.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "drawing/files/pictures.h"
#include "src/cli/settings/values.h"
#include "src/cli/shell_session.h"
#include "src/cli/terminal.h"
#include "src/tools/drawing/shared.h"

namespace vc::cli {
namespace {

namespace fs = std::filesystem;

// Without a vault, the drawing is a file. Its images are then looked for in the vault that holds
// it, or else in its own folder. Gives its path in there.
std::string adopt_vault_of(const std::string& file, config::Config& config) {
  std::error_code ignored;
  const fs::path path = fs::weakly_canonical(fs::absolute(file, ignored), ignored);
  const std::string_view chosen = config.vault.settings_folder;
  const std::string_view settings = chosen.empty() ? policy::kDefaultSettingsFolder : chosen;
  fs::path root = path.parent_path();
  for (fs::path folder = root; folder.has_relative_path(); folder = folder.parent_path()) {
    if (!fs::is_directory(folder / settings, ignored)) continue;
    root = folder;
    break;
  }
  config.vault.root = root.string();
  return path.lexically_relative(root).generic_string();
}

Error bad_render_option(std::string_view name, std::string_view value, std::string_view allowed) {
  return {Errc::invalid_arguments, fmt::format("--{} cannot be {}.", name, quote(value)),
          fmt::format("Give {}.", allowed)};
}

Result<drawing::PictureFormat> picture_format_for(const Invocation& invocation,
                                                  std::string_view output) {
  std::string name(invocation.option("format"));
  if (name.empty()) {
    name = extension(output).empty() ? "png" : ascii_lower(extension(output).substr(1));
  }
  if (name == "png") return drawing::PictureFormat::png;
  if (name == "svg") return drawing::PictureFormat::svg;
  return bad_render_option("format", name, "png or svg, or an output file that ends so");
}

Result<drawing::RenderOptions> with_render_flags(const Invocation& invocation,
                                                 drawing::RenderOptions options) {
  if (const std::string_view scale = invocation.option("scale"); !scale.empty()) {
    options.scale = parse_number<double>(scale).value_or(0);
    if (!(options.scale > 0)) {
      return bad_render_option("scale", scale, "a number above 0");
    }
  }
  if (const std::string_view theme = invocation.option("theme"); !theme.empty()) {
    if (theme != "light" && theme != "dark")
      return bad_render_option("theme", theme, "light or dark");
    options.theme = theme == "dark" ? drawing::Theme::dark : drawing::Theme::light;
  }
  if (invocation.options.contains("transparent")) {
    const std::string_view given = invocation.option("transparent");
    if (!read_value(given, options.transparent))
      return bad_render_option("transparent", given, "true or false");
  }
  return options;
}

Result<void> render_to_file(const tools::Call& call, const Invocation& invocation,
                            std::string_view drawing, drawing::PictureFormat format,
                            std::string output) {
  VC_TRY(const tools::ReadDrawing file, tools::read_drawing(call, drawing));
  VC_TRY(
      const drawing::RenderOptions options,
      with_render_flags(invocation, drawing::export_defaults(call.files(), file.drawing, format)));
  if (output.empty()) output = file_name(drawing::picture_path(file.path.relative(), format));
  VC_TRY(const drawing::Picture picture,
         drawing::render_drawing(tools::vault_access(call), file.path.relative(), file.drawing,
                                 options));
  VC_CHECK(write_named_file(output, picture.bytes));
  if (output == "-") return {};
  print_out(fmt::format("{} ({}×{})\n", printable(output), picture.width, picture.height));
  for (const drawing::Placeholder& placeholder : picture.placeholders) {
    print_out(fmt::format("  placeholder for {}\n", quote(placeholder.label)));
  }
  return {};
}

Result<int> run_render(const Invocation& invocation) {
  config::Config config = invocation.config;
  config.vault.scopes.read_only = true;
  std::string drawing = invocation.operands[0];
  std::error_code ignored;
  if (config.vault.root.empty() ||
      (fs::path(drawing).is_absolute() && fs::is_regular_file(drawing, ignored))) {
    drawing = adopt_vault_of(drawing, config);
  }
  const std::string output = invocation.operands.size() > 1 ? invocation.operands[1] : "";
  VC_TRY(const drawing::PictureFormat format, picture_format_for(invocation, output));
  VC_TRY(const auto toolbox, open_toolbox(config));
  Progress progress;
  Result<void> outcome;
  toolbox->with_read_access(progress, [&](tools::Call& call) {
    outcome = render_to_file(call, invocation, drawing, format, output);
  });
  if (outcome) return kExitOk;
  if (outcome.error().code == Errc::invalid_arguments) return outcome.error();
  print_error(outcome.error());
  return kExitRefused;
}

}  // namespace

Command render_command() {
  return {.name = "render",
          .operands = "DRAWING [OUTPUT]",
          .least_operands = 1,
          .most_operands = 2,
          .summary = "Save a drawing, from a vault or any file, as a PNG or an SVG.",
          .options = {{"format", "png|svg", "By default, as OUTPUT ends."},
                      {"scale", "N", "Pixels for each unit of the drawing."},
                      {"theme", "light|dark", "By default, the drawing's own."},
                      {"transparent", "", "Leave out the background."}},
          .run = run_render};
}

}  // namespace vc::cli
