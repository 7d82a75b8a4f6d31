// Graphs made from notes. The same notes give the same graph, and an item keeps its id while the
// notes change round it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "drawing/model/graph.h"
#include "notes/edit/section.h"
#include "notes/index/view.h"
#include "vault/settings.h"

namespace vc::drawing {

struct SourceRequest {
  const notes::IndexView& index;
  vault::AppSettings settings;
  std::string drawing_path;  // links are written from here, and it is never drawn itself
  std::string source_path;
  std::optional<notes::Section> section{};
  std::size_t depth = 2;
  std::size_t max_nodes = 60;
  bool lists = true;  // or else an outline has headings only
};

// `text` is that of the source note.
Result<SourceGraph> outline_graph(const SourceRequest& request, std::string_view text);
Result<SourceGraph> mermaid_graph(const SourceRequest& request, std::string_view text);

Result<SourceGraph> links_graph(const SourceRequest& request);
SourceGraph folder_graph(const SourceRequest& request);

// A node's link to a note, or to a place in it. Empty if no wikilink can name the note.
std::string link_to_source(const SourceRequest& request, std::string_view path,
                           std::string_view subpath = {});

}  // namespace vc::drawing
