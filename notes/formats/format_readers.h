// What the rows of the table of formats point to, and the parts that those share.
#pragma once

#include <string>
#include <string_view>

#include "notes/formats/file_references.h"

namespace vc::notes {

// A drawing's scene is blanked out. What follows it keeps its UTF-16 offsets.
void keep_note_text(std::string& markdown);
// These leave one paragraph for each card, label or text element.
void keep_canvas_text(std::string& json);
void keep_scene_text(std::string& json);

References note_references(std::string_view markdown, const Reading& reading);
References canvas_references(std::string_view json, const Reading& reading);
References scene_references(std::string_view json, const Reading& reading);

// Links, pictures and URLs in frontmatter. `properties` is null if its YAML is not valid.
void add_property_references(References& references, const Note& note, const Properties* properties,
                             const Reading& reading);

// What the `obsidian:` address at `url` opens.
void add_app_url(References& references, std::string_view text, Range url, const Reading& reading);

}  // namespace vc::notes
