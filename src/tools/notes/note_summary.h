// The facts about a note that its tools and its resource give alike.
#pragma once

#include <string_view>

#include "base/json_fwd.h"
#include "base/result.h"
#include "notes/yaml/properties.h"
#include "vault/reader.h"

namespace vc::tools {

void add_read_notice(Json& result, std::string_view notice);

// No properties, and a notice of why, if they cannot be read.
notes::Properties properties_or_notice(Json& result, const notes::Note& note);

// Adds `frontmatter`, `tags` and `stat`.
void add_metadata(Json& result, const notes::Note& note, const vault::FileInfo& info);

// {path, content, frontmatter, tags, stat}: the body of the vault-note resource.
Result<Json> read_note_summary(const vault::VaultReader& files, const policy::ReadPath& path);

}  // namespace vc::tools
