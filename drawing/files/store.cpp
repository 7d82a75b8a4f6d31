#include "drawing/files/store.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "base/remedy.h"
#include "base/text/nearest.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "drawing/canvas/canvas.h"
#include "drawing/canvas/canvas_file.h"
#include "drawing/files/card_files.h"
#include "drawing/files/pictures.h"
#include "drawing/render/image.h"
#include "notes/formats/formats.h"
#include "notes/links/resolver.h"
#include "notes/parse/note.h"

namespace vc::drawing {
namespace {

bool is_readable_file(const vault::VaultReader& files, std::string_view path) {
  const Result<policy::ReadPath> checked = files.gate().for_read(path);
  if (!checked) return false;
  const auto info = files.stat(*checked);
  return info && *info && (*info)->is_file();
}

bool is_drawing_note(const vault::VaultReader& files, std::string_view path) {
  const Result<policy::ReadPath> checked = files.gate().for_read(path);
  if (!checked) return false;
  const Result<std::string> text = files.read(*checked, limits::kDrawingBytes);
  return text && notes::Note::scan(*text).drawing();
}

std::vector<std::string> drawings_named_like(const vault::VaultReader& files,
                                             std::string_view path) {
  const Result<policy::ListPath> folder = files.gate().for_list(parent_folder(path));
  if (!folder) return {};
  std::vector<std::string> names;
  for (const vault::FolderEntry& entry : files.list(*folder).value_or({})) {
    if (notes::format_of(entry.name).is_drawing || is_canvas_path(entry.name)) {
      names.push_back(entry.name);
    }
  }
  names = nearest_names(file_name(path), names);
  for (std::string& name : names) name = join_path(folder->relative(), name);
  return names;
}

}  // namespace

bool is_canvas_path(std::string_view path) {
  return notes::file_type(path) == notes::FileType::canvas;
}

std::string drawing_path(const vault::VaultReader& files, std::string_view given) {
  given = given.substr(0, given.find_last_not_of("/\\") + 1);
  // A last "." or ".." is left for the gate to refuse.
  if (notes::format_of(given).is_drawing || is_canvas_path(given) || file_name(given) == "." ||
      file_name(given) == "..") {
    return std::string(given);
  }
  if (!notes::is_note_path(given)) return std::string(given) + ".excalidraw.md";
  if (is_drawing_note(files, given)) return std::string(given);
  return std::string(without_extension(given)) + ".excalidraw.md";
}

std::string existing_drawing_path(const vault::VaultReader& files, std::string_view given) {
  std::string path = drawing_path(files, given);
  if (path == given || is_readable_file(files, path)) return path;
  if (is_readable_file(files, given)) return std::string(given);
  std::string note = std::string(given).append(notes::kImpliedExtension);
  return is_drawing_note(files, note) ? note : path;
}

Result<std::string> read_drawing_bytes(const vault::VaultReader& files,
                                       const policy::ReadPath& path) {
  Result<std::string> bytes = files.read(path, limits::kDrawingBytes);
  if (bytes || bytes.error().code != Errc::note_missing) return bytes;
  std::vector<std::string> near = drawings_named_like(files, path.relative());
  Error error(
      Errc::note_missing,
      fmt::format("There is no drawing at {}.{}", quote(path.relative()), did_you_mean(near)),
      Remedy::find_or_create_drawing);
  if (!near.empty()) error.data.emplace_back("suggestions", std::move(near));
  return std::move(error).with("path", path.relative());
}

Result<Drawing> open_drawing(std::string_view path, std::string_view bytes) {
  Result<Drawing> drawing = is_canvas_path(path) ? open_canvas(bytes) : Drawing::parse(path, bytes);
  if (!drawing) return std::move(drawing).error().with("path", std::string(path));
  if (!drawing->file().is_marked()) return not_a_drawing().with("path", std::string(path));
  return drawing;
}

Drawing new_drawing(const vault::VaultReader& files, std::string_view path,
                    std::string_view replaced) {
  if (is_canvas_path(path)) return blank_canvas();
  return Drawing::blank(path, PluginSettings::of(files.settings()).compress, replaced);
}

Result<policy::ReadPath> linked_file(const VaultAccess& vault, std::string_view source,
                                     std::string_view link_path) {
  if (is_readable_file(vault.files, link_path)) return vault.files.gate().for_read(link_path);
  VC_TRY(const notes::IndexView index, vault.index());
  if (const notes::IndexedFile* file = index.resolve(source, link_path)) {
    return vault.files.gate().known_for_read(file->path);
  }
  return Error(Errc::note_missing,
               fmt::format("There is no file {} in the vault.", quote(link_path)),
               "Give the file's path from the vault's root, with its extension.");
}

ImageFinder image_finder(const VaultAccess& vault, std::string source) {
  return [&vault, source = std::move(source)](std::string_view file) -> Result<VaultImage> {
    if (is_canvas_path(source)) return find_card_file(vault, source, file);
    const std::vector<notes::Link> links = notes::scan_inline_links(file);
    const bool is_link = links.size() == 1 && links[0].range.size() == file.size();
    if (!is_link) VC_CHECK(vault.files.gate().for_read(file));
    VC_TRY(
        const policy::ReadPath path,
        linked_file(vault, source, is_link ? notes::link_path(file, links[0]) : std::string(file)));
    VC_TRY(std::string bytes, vault.files.read(path, limits::kDrawingBytes));
    const std::optional<ImageInfo> info = sniff_image(bytes);
    if (!info || info->width <= 0 || info->height <= 0) {
      return Error(
          Errc::invalid_arguments,
          fmt::format("The file {} is not an image.", quote(path.relative())),
          "Use a PNG, JPEG, SVG, WebP, GIF or BMP file. A node reaches a note by its link.");
    }
    return VaultImage{path.relative(),
                      std::string(mime_type(info->type)),
                      std::move(bytes),
                      {static_cast<double>(info->width), static_cast<double>(info->height)}};
  };
}

std::string image_file_of(const Drawing& drawing, const Element& image) {
  const std::string_view listed = drawing.embedded_file(image.get(field::kFileId));
  if (listed.empty()) return std::string(image.tag(tags::kFile));
  const std::vector<notes::Link> links = notes::scan_inline_links(listed);
  const bool is_link = !links.empty() && links[0].range.begin == 0;
  return is_link ? notes::link_path(listed, links[0]) : std::string(listed);
}

Result<std::vector<std::string>> save_drawing(vault::Transaction& transaction,
                                              const VaultAccess& vault,
                                              const policy::WritePath& path, Drawing& drawing) {
  if (!drawing.is_changed()) return std::vector<std::string>();
  std::string bytes = drawing.canvas() != nullptr ? saved_canvas(drawing) : drawing.save();
  if (drawing.canvas() != nullptr && bytes == drawing.canvas()->bytes)
    return std::vector<std::string>();
  if (bytes.size() > limits::kDrawingBytes) {
    return limit_error("The drawing", fmt::format("{} MiB", limits::kDrawingBytes / limits::kMiB),
                       "Split it, or use smaller images.");
  }
  if (drawing.canvas() != nullptr) {
    // Its pictures are made from the file's content, not from the stand-ins.
    VC_TRY(CanvasContent content, read_canvas(bytes));
    drawing.stand_for(std::make_shared<const Canvas>(Canvas{.content = std::move(content)}));
  }
  VC_CHECK(transaction.write(path, std::move(bytes)));
  return refresh_exports(transaction, vault, path.relative(), drawing);
}

}  // namespace vc::drawing
