// Where in a note a link's "#Heading", "#Parent#Child" or "#^id" leads.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vc::notes {

struct HeadingName {
  int level = 1;
  std::string_view text;
};

// The form in which headings compare: punctuation as spaces, runs of spaces shrunk, case folded.
std::string heading_key(std::string_view heading);

// A heading as it can stand in a link: what would end the subpath or the link becomes a space.
std::string heading_in_link(std::string_view heading);

// The id in "^id" or "#^id", or nothing if the subpath names headings.
std::optional<std::string_view> subpath_block_id(std::string_view subpath);

// The parts between the '#'s, empty ones left out, as views into `subpath`.
std::vector<std::string_view> subpath_parts(std::string_view subpath);

// For each of subpath_parts, the index of the heading that it means: the first that fits below
// the part before. Nothing if some part fits none.
std::optional<std::vector<std::size_t>> match_headings(std::span<const HeadingName> headings,
                                                       std::string_view subpath);

// Whether a note with these headings and block ids has the place that `subpath` names.
bool subpath_exists(std::span<const HeadingName> headings,
                    std::span<const std::string_view> block_ids, std::string_view subpath);

}  // namespace vc::notes
