// Links are resolved when they are made, so that comparing them needs no index. One from a note
// then has its file's whole path. One from the query keeps the path as written, as in Dataview, and
// has its file in `from`. One that leads nowhere, or out of the read scope, stays as written.
#pragma once

#include <string>
#include <string_view>

#include "query/link_targets.h"
#include "query/value.h"

namespace vc::query::dataview {

inline std::string_view target_of(const Link& link) {
  return link.from.empty() ? link.path : link.from;
}

// `link.from` is the note that holds it.
Value resolved_link(LinkTargets& targets, Link link);
Value query_link(LinkTargets& targets, Link link);

// To a file, one of its headings, or with "^id" a block.
Value link_to(const notes::IndexedFile& file, std::string_view subpath = {});

// The label, or else the name and any subpath.
std::string shown_name(const Link& link);

}  // namespace vc::query::dataview
