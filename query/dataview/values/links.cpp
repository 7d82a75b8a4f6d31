#include "query/dataview/values/links.h"

#include <utility>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/links/resolver.h"
#include "notes/parse/inline_fields.h"

namespace vc::query::dataview {
namespace {

// Dataview reads a heading's punctuation as spaces.
std::string tidy_subpath(std::string_view subpath) {
  if (subpath.empty() || subpath.starts_with('^')) return std::string(subpath);
  std::string spaced;
  for (std::size_t at = 0; at < subpath.size();) {
    const Utf8Char next = decode_utf8(subpath, at);
    spaced += notes::is_field_name_character(next.code_point) ? subpath.substr(at, next.size) : " ";
    at += next.size;
  }
  return join(split_words(spaced), " ");
}

}  // namespace

Value resolved_link(LinkTargets& targets, Link link) {
  if (const notes::IndexedFile* file = targets.resolve(link)) link.path = file->path;
  link.from = {};
  link.subpath = tidy_subpath(link.subpath);
  return Value::link(std::move(link));
}

Value query_link(LinkTargets& targets, Link link) {
  const notes::IndexedFile* file = targets.resolve(link);
  link.from = file == nullptr ? std::string_view() : file->path;
  link.subpath = tidy_subpath(link.subpath);
  return Value::link(std::move(link));
}

Value link_to(const notes::IndexedFile& file, std::string_view subpath) {
  return Value::link({.path = std::string(file.path), .subpath = tidy_subpath(subpath)});
}

std::string shown_name(const Link& link) {
  if (link.label && !link.label->empty()) return *link.label;
  std::string name(file_name(notes::without_implied_extension(link.path)));
  if (link.subpath.empty()) return name;
  return name.append(" > ").append(link.subpath, link.subpath.starts_with('^') ? 1 : 0);
}

}  // namespace vc::query::dataview
