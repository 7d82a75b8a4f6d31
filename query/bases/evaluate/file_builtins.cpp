// The fields and functions of files and links.
#include <algorithm>
#include <unordered_set>

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/index/scan/property_facts.h"
#include "query/bases/evaluate/evaluator.h"
#include "query/bases/evaluate/values.h"

namespace vc::query::bases {
namespace {

using notes::IndexedFile;
using notes::IndexedLink;

bool is_note(const IndexedFile& file) {
  return file.type == notes::FileType::note;
}

std::string_view shown_name(std::string_view path) {
  return notes::is_note_path(path) ? base_name(path) : file_name(path);
}

std::string_view bare_extension(std::string_view path) {
  return extension(path).substr(extension(path).empty() ? 0 : 1);
}

std::string_view shown_folder(std::string_view path) {
  return parent_folder(path).empty() ? "/" : parent_folder(path);
}

template <std::string_view (*part)(std::string_view)>
Value of_path(const Invocation& call) {
  return Value::borrowed(part(call.self.as_file().path));
}

template <std::int64_t IndexedFile::* nanoseconds>
Value file_time(const Invocation& call) {
  return Value::date(date_at(call.self.as_file().*nanoseconds / 1'000'000));
}

Value file_tags(const Invocation& call) {
  const IndexedFile& file = call.self.as_file();
  std::vector<notes::IndexedTag> tags = is_note(file) ? file.tags() : decltype(tags)();
  std::ranges::stable_partition(tags, [](const auto& tag) { return !tag.in_frontmatter; });
  std::unordered_set<std::string_view> seen;
  List values;
  for (const notes::IndexedTag& tag : tags) {
    if (seen.insert(tag.name).second) values.push_back(tag_value(tag.name));
  }
  return Value::list(std::move(values));
}

Value has_tag(const Invocation& call) {
  const IndexedFile& file = call.self.as_file();
  if (!is_note(file)) return Value::boolean(false);
  const std::vector<notes::IndexedTag> tags = file.tags();
  return Value::boolean(std::ranges::any_of(call.arguments, [&](const Value& wanted) {
    return call.evaluator.context().budget.step(tags.size()) &&
           std::ranges::any_of(tags, [&](const notes::IndexedTag& tag) {
             return is_tag_within(tag.name, wanted.as_text());
           });
  }));
}

std::string_view path_in_app(const IndexedLink& link) {
  return link.app_path.empty() ? link.path : link.app_path;
}

Value held_link(const IndexedLink& held, const IndexedFile& file) {
  Link link{.path = std::string(path_in_app(held)),
            .subpath = std::string(held.subpath),
            .label = std::string(held.label),
            .from = file.path};
  if (held.label.empty()) {
    link.label = link.path.empty() ? link.subpath : replace_all(link_target(link), "#", " > ");
  }
  return Value::link(std::move(link));
}

template <bool only_embeds>
Value file_links(const Invocation& call) {
  const IndexedFile& file = call.self.as_file();
  const std::vector<IndexedLink> held = file.links();
  List links;
  for (const bool embeds : {false, true}) {
    for (const IndexedLink& link : held) {
      if (link.embed == embeds && (embeds || !only_embeds)) links.push_back(held_link(link, file));
    }
  }
  return Value::list(std::move(links));
}

Value link_to_file(const IndexedFile& file, std::optional<std::string> label = {}) {
  return Value::link({.path = std::string(file.path), .label = std::move(label)});
}

Value file_backlinks(const Invocation& call) {
  List links;
  for (const IndexedFile* source : call.evaluator.links().backlinks(call.self.as_file())) {
    links.push_back(link_to_file(*source));
  }
  return Value::list(std::move(links));
}

// A link or a file as it is, and a text as the link that it would be in the file `from`.
Value as_target(const Value& given, std::string_view from) {
  if (!given.is(Kind::text)) return given;
  const std::string_view text = given.as_text();
  if (auto link = parse_wikilink(text, from)) return Value::link(std::move(*link));
  const bool is_url = contains(text, "://");
  const std::size_t hash = is_url ? text.size() : std::min(text.find('#'), text.size());
  return Value::link({.path = std::string(text.substr(0, hash)),
                      .subpath = std::string(text.substr(std::min(hash + 1, text.size()))),
                      .from = from});
}

const IndexedFile* file_at(const Invocation& call, const Value& target) {
  if (target.is(Kind::file)) return &target.as_file();
  const Link& link = target.as_link();
  if (link.path.empty() && link.subpath.empty()) return nullptr;
  return call.evaluator.links().resolve(link);
}

Value links_to(const Invocation& call, const IndexedFile* source) {
  if (source == nullptr) return Value::boolean(false);
  const Value target = as_target(call.arguments[0], source->path);
  const IndexedFile* wanted = file_at(call, target);
  const std::string spelling = wanted != nullptr ? "" : fold_case(target.as_link().path);
  const std::vector<IndexedLink> held = source->links();
  call.evaluator.context().budget.step(held.size());
  return Value::boolean(std::ranges::any_of(held, [&](const IndexedLink& link) {
    return call.evaluator.links().resolve(source->path, path_in_app(link)) == wanted &&
           (wanted != nullptr || fold_case(path_in_app(link)) == spelling);
  }));
}

std::optional<std::string> label_argument(const Invocation& call, std::size_t at) {
  if (at >= call.arguments.size() || call.arguments[at].is_null()) return std::nullopt;
  return to_text(call.arguments[at]);
}

Value make_link(const Invocation& call) {
  Value target = as_target(call.arguments[0], call.evaluator.here());
  std::optional<std::string> label = label_argument(call, 1);
  if (target.is(Kind::file)) return link_to_file(target.as_file(), std::move(label));
  if (!label) return target;
  Link link = target.as_link();
  link.label = std::move(label);
  return Value::link(std::move(link));
}

Value make_image(const Invocation& call) {
  const Value& given = call.arguments[0];
  if (given.is(Kind::text) && contains(given.as_text(), "://")) {
    return Value::text("![](" + to_text(given) + ")");
  }
  const Value target = as_target(given, {});
  return Value::text("![[" + (target.is(Kind::file) ? to_text(target) : target.as_link().path) +
                     "]]");
}

Value in_folder(const Invocation& call) {
  std::string folder_room;
  std::string parent_room;
  const std::string_view folder = composed(without_outer_slashes(call.text(0)), folder_room);
  return Value::boolean(
      is_within(composed(parent_folder(call.self.as_file().path), parent_room), folder));
}

Value has_property(const Invocation& call) {
  const IndexedFile& file = call.self.as_file();
  for (notes::PropertyCursor at(file.facts); is_note(file) && !at.done(); at.to_next_key()) {
    if (same_text(at.text(), call.text(0))) return Value::boolean(true);
  }
  return Value::boolean(false);
}

constexpr Builtin kFileBuiltins[] = {
    {kGlobal, "link", "fA", make_link},
    {kGlobal, "image", "f", make_image},
    {kGlobal, "file", "f",
     [](const Invocation& call) {
       return file_value(file_at(call, as_target(call.arguments[0], call.evaluator.here())));
     }},
    {Kind::file, "name", kField, of_path<shown_name>},
    {Kind::file, "basename", kField, of_path<base_name>},
    {Kind::file, "fullname", kField, of_path<file_name>},
    {Kind::file, "ext", kField, of_path<bare_extension>},
    {Kind::file, "folder", kField, of_path<shown_folder>},
    {Kind::file, "path", kField,
     [](const Invocation& call) { return Value::borrowed(call.self.as_file().path); }},
    {Kind::file, "size", kField,
     [](const Invocation& call) {
       return Value::number(static_cast<double>(call.self.as_file().size));
     }},
    {Kind::file, "ctime", kField, file_time<&IndexedFile::created_ns>},
    {Kind::file, "mtime", kField, file_time<&IndexedFile::modified_ns>},
    {Kind::file, "file", kField, [](const Invocation& call) { return call.self; }},
    {Kind::file, "properties", kField,
     [](const Invocation& call) { return note_properties(call.self.as_file()); }},
    {Kind::file, "tags", kField, file_tags},
    {Kind::file, "links", kField, file_links<false>},
    {Kind::file, "embeds", kField, file_links<true>},
    {Kind::file, "backlinks", kField, file_backlinks},
    {Kind::file, "asLink", "A",
     [](const Invocation& call) {
       return link_to_file(call.self.as_file(), label_argument(call, 0));
     }},
    {Kind::file, "hasTag", "S*", has_tag},
    {Kind::file, "inFolder", "s", in_folder},
    {Kind::file, "hasProperty", "s", has_property},
    {Kind::file, "hasLink", "f",
     [](const Invocation& call) { return links_to(call, &call.self.as_file()); }},
    {Kind::link, "linksTo", "f",
     [](const Invocation& call) { return links_to(call, file_at(call, call.self)); }},
    {Kind::link, "asFile", "",
     [](const Invocation& call) { return file_value(file_at(call, call.self)); }},
};

}  // namespace

std::span<const Builtin> file_builtins() {
  return kFileBuiltins;
}

std::string_view without_outer_slashes(std::string_view folder) {
  while (folder.starts_with('/')) folder.remove_prefix(1);
  while (folder.ends_with('/')) folder.remove_suffix(1);
  return folder;
}

}  // namespace vc::query::bases
