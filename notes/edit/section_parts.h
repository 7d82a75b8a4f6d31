// What the files behind section.h share.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notes/edit/section.h"

namespace vc::notes {

inline constexpr std::string_view kHeadingSeparator = "::";

// `reason` is section_missing or section_target_missing; `present` is what the note has instead.
Error section_not_found(Errc reason, const Section& wanted,
                        const std::vector<std::string>& present);

// Fails with content_preexists if the patch would add what `target` already holds.
Result<void> check_content_is_new(const Note& note, Range target, const SectionPatch& patch);

Result<SectionEdit> patch_heading(const Note& note, const SectionPatch& patch);
Result<SectionEdit> patch_block(const Note& note, const SectionPatch& patch);
Result<SectionEdit> patch_property(const Note& note, const SectionPatch& patch);

// Edits the rows of the table with which `target` begins.
Result<Splice> patch_table(const Note& note, Range target, const SectionPatch& patch);
// Where Markdown rows join a table of their width in `target`: the last one if appended, or the one
// that it begins with if prepended. Nothing for other content, or if there is no such table.
std::optional<Splice> join_table(const Note& note, Range target, std::string_view content,
                                 PatchOperation operation);
// Before an id on the last row, which must stay last.
std::size_t end_of_rows(const Note& note, const Table& table);
Error no_table_error();
Error unclosed_block_error();

}  // namespace vc::notes
