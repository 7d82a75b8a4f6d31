// The facts about a note that its tools and its resource give alike.
#pragma once

#include <string_view>

#include "base/json_fwd.h"
#include "base/limits.h"
#include "base/result.h"
#include "notes/files/page.h"
#include "notes/yaml/properties.h"
#include "vault/reader.h"

namespace vc::tools {

// A reply holds a page twice: as fields, and as text for clients that show only that.
inline constexpr std::size_t kPageCharacters = (limits::kReplyCharacters / 2) - 1'000;

// Adds a page of `part` as `key`, and `nextLine` if there is more. Unless the caller chose its
// size, the page shares its room with the fields that `result` has, and long ones among them are
// cut.
void add_page(Json& result, const std::string& key, std::string_view text, Range part,
              notes::PageRequest request);

// After any notice that the result has. An empty one adds nothing.
void add_notice(Json& result, std::string_view notice);

// No properties, and a notice of why, if they cannot be read.
notes::Properties properties_or_notice(Json& result, const notes::Note& note);

// Adds `frontmatter`, `tags` and `stat`.
void add_metadata(Json& result, const notes::Note& note, const vault::FileInfo& info);

// {path, content, frontmatter, tags, stat}: the body of the vault-note resource.
Result<Json> read_note_summary(const vault::VaultReader& files, const policy::ReadPath& path);

}  // namespace vc::tools
