// Listing, adding and removing the tags of one note. Names have no '#', and compare ignoring case.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "base/text/splice.h"
#include "notes/parse/note.h"

namespace vc::notes {

class Properties;

// The tag without its optional '#'. Fails with invalid_arguments if it is not a valid one.
Result<std::string_view> checked_tag_name(std::string_view tag);

// Each list holds a tag once, as it is first spelt.
struct NoteTags {
  std::vector<std::string> frontmatter;
  std::vector<std::string> body;
  std::vector<std::string> all;  // those of the frontmatter first
};

NoteTags tags_of_note(const Note& note, const Properties& properties);

enum class TagLocation : std::uint8_t { frontmatter, body, both };

struct TagEdit {
  std::vector<Splice> splices;
  std::vector<std::string> applied;  // changed in either place
  std::vector<std::string> skipped;
};

// Each of `tags` must pass checked_tag_name.
Result<TagEdit> add_tags(const Note& note, std::span<const std::string> tags, TagLocation location);
Result<TagEdit> remove_tags(const Note& note, std::span<const std::string> tags,
                            TagLocation location);

}  // namespace vc::notes
