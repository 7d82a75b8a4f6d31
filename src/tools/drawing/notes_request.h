// What draw_notes was asked, as the drawing keeps it for a refresh.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "drawing/scene/graph_view.h"
#include "notes/edit/section.h"
#include "src/tools/core/tool.h"

namespace vc::tools {

enum class SourceKind : std::uint8_t { outline, links, folder, mermaid };
inline constexpr drawing::Named<SourceKind> kSourceKinds[] = {{"outline", SourceKind::outline},
                                                              {"links", SourceKind::links},
                                                              {"folder", SourceKind::folder},
                                                              {"mermaid", SourceKind::mermaid}};

struct NotesRequest {
  std::string source;
  SourceKind kind = SourceKind::outline;
  std::optional<notes::Section> section{};
  std::size_t depth = 2;
  std::size_t max_nodes = 60;
  bool lists = true;
};

// A source or a section that has since been moved or renamed is found by a node's link, which
// followed it. Nothing for a drawing that keeps no request.
std::optional<NotesRequest> stored_request(const Call& call, std::string_view drawing_path,
                                           const drawing::GraphView& view);
// `request.source` is a path from the vault's root.
void store_request(const Call& call, std::string_view drawing_path, const drawing::GraphView& view,
                   const NotesRequest& request);

// As the arguments of draw_notes.
Json request_json(const NotesRequest& request);

}  // namespace vc::tools
