// A drawing in memory: its scene, and the file that it will be written back as.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "drawing/format/drawing_file.h"
#include "drawing/scene/scene.h"

namespace vc::drawing {

struct Canvas;

class Drawing {
 public:
  // Copies into the scene whatever the Markdown lists say differently, as the plugin does on
  // opening. Fails with `drawing_invalid` or `limit_exceeded`.
  static Result<Drawing> parse(std::string_view path, std::string_view bytes);
  // See DrawingFile::blank.
  static Drawing blank(std::string_view path, bool compressed, std::string_view replaced = {});

  Scene& scene() { return scene_; }
  const Scene& scene() const { return scene_; }
  DrawingFile& file() { return file_; }
  const DrawingFile& file() const { return file_; }

  // Null unless the scene only stands in for a canvas (drawing/canvas/canvas.h).
  const Canvas* canvas() const { return canvas_.get(); }
  void stand_for(std::shared_ptr<const Canvas> canvas) { canvas_ = std::move(canvas); }

  // The elements whose text or link the Markdown lists have changed, and the shapes that then grew.
  const std::vector<Element*>& stale() const { return stale_; }
  const std::vector<Element*>& outgrown() const { return outgrown_; }

  // What an image shows: "[[picture.png]]", an address or a formula. Empty if it is not listed.
  std::string_view embedded_file(std::string_view file_id) const;
  void embed_file(std::string_view file_id, std::string_view value);

  // Sets a text element's words, but not yet its lines or size.
  void set_words(Element& text, std::string_view raw) const;

  // Has the file written even if the scene is unchanged, which mends the Markdown round it.
  void rewrite() { must_rewrite_ = true; }
  bool is_changed() const { return must_rewrite_ || scene_.is_changed(); }

  // Seals the scene, and gives the bytes of the file.
  std::string save();

 private:
  Drawing(DrawingFile file, Scene scene);
  Result<void> adopt_text(Element& text, std::string_view listed);
  void adopt_link(Element& element, std::string_view listed);
  Result<void> adopt_markdown();
  MarkdownLists current_lists() const;

  DrawingFile file_;
  Scene scene_;
  std::shared_ptr<const Canvas> canvas_;
  std::vector<MarkdownEntry> embedded_files_;
  std::vector<Element*> stale_;
  std::vector<Element*> outgrown_;
  bool must_rewrite_ = false;
};

}  // namespace vc::drawing
