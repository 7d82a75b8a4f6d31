#include "query/dataview/values/pages.h"

#include <algorithm>
#include <memory>
#include <span>
#include <unordered_set>
#include <utility>

#include "base/json.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/indexed_lists.h"
#include "query/dataview/syntax/tokens.h"
#include "query/dataview/time/dates.h"
#include "query/dataview/values/fields.h"
#include "query/dataview/values/items.h"
#include "query/dataview/values/links.h"
#include "query/dataview/values/record.h"
#include "query/frontmatter.h"
#include "vault/reader.h"

namespace vc::query::dataview {
namespace {

using notes::IndexedFile;

// The pieces of every scalar under either key, in any case.
std::vector<std::string_view> split_property(const IndexedFile& note, std::string_view singular,
                                             std::string_view plural, std::string_view separators) {
  std::vector<std::string_view> pieces;
  bool is_wanted = false;
  for (notes::PropertyCursor at(note.facts); !at.done(); at.advance()) {
    std::string_view text = at.text();
    if (!at.in_value()) {
      is_wanted =
          equals_ignoring_ascii_case(text, singular) || equals_ignoring_ascii_case(text, plural);
      continue;
    }
    while (is_wanted && !text.empty()) {
      const std::string_view piece = text.substr(0, text.find_first_of(separators));
      if (!trim(piece).empty()) pieces.push_back(trim(piece));
      text.remove_prefix(std::min(text.size(), piece.size() + 1));
    }
  }
  return pieces;
}

Value tag_list(const IndexedFile& note, bool with_parents, Budget& budget) {
  std::vector<std::string_view> names;
  for (const notes::IndexedTag& tag : note.tags()) {
    if (!tag.in_frontmatter) names.push_back(tag.name);
  }
  for (const std::string_view name : frontmatter_tags(note)) names.push_back(name);
  // Nearly every note has so few that a set would cost more than it saves.
  constexpr std::size_t kFewTags = 16;
  List tags;
  std::unordered_set<std::string_view> later;
  const auto is_new = [&](std::string_view name) {
    const auto few = std::span(tags).first(std::min(tags.size(), kFewTags));
    const auto is_same = [&](const Value& tag) { return tag.as_text().substr(1) == name; };
    return std::ranges::none_of(few, is_same) &&
           (few.size() < kFewTags || later.insert(name).second);
  };
  for (std::string_view name : names) {
    while (!name.empty() && budget.step() && is_new(name)) {
      tags.push_back(Value::text("#" + std::string(name)));
      if (with_parents) name = parent_folder(name);
    }
  }
  return Value::list(std::move(tags));
}

Value outlinks(Pages& pages, const IndexedFile& note) {
  std::vector<notes::IndexedLink> links = note.links();
  std::ranges::stable_partition(links, [](const notes::IndexedLink& link) { return !link.embed; });
  List values;
  for (const notes::IndexedLink& link : links) {
    Link made{.path = std::string(link.path),
              .subpath = std::string(link.subpath),
              .embed = link.embed,
              .from = note.path};
    if (!link.label.empty()) made.label = link.label;
    values.push_back(resolved_link(pages.targets(), std::move(made)));
  }
  return Value::list(std::move(values));
}

Value inlinks(Pages& pages, const IndexedFile& note) {
  List links;
  for (const IndexedFile* source : pages.linking_to(note)) links.push_back(link_to(*source));
  return Value::list(std::move(links));
}

Value aliases(const IndexedFile& note) {
  List names;
  for (const std::string_view name : split_property(note, "alias", "aliases", ",")) {
    names.push_back(Value::borrowed(name));
  }
  return Value::list(std::move(names));
}

Value file_time(std::int64_t time_ns, bool as_day) {
  const LocalTime time = to_local(time_ns / 1'000'000);
  return Value::date(as_date(as_day ? date_of(time) : time));
}

class FileRecord final : public Record {
 public:
  FileRecord(Pages& pages, const IndexedFile& note)
      : Record(pages.context().budget), pages_(pages), note_(note) {}

  std::optional<Value> find(std::string_view key) const override {
    if (key == "name") return path_text(base_name(note_.path));
    if (key == "link") return link_to(note_);
    if (key == "path") return path_text(note_.path);
    if (key == "folder") return path_text(parent_folder(note_.path));
    if (key == "tags" || key == "etags") {
      return tag_list(note_, key == "tags", pages_.context().budget);
    }
    if (key == "mtime" || key == "mday") return file_time(note_.modified_ns, key == "mday");
    if (key == "ctime" || key == "cday") return file_time(note_.created_ns, key == "cday");
    if (key == "tasks" || key == "lists") {
      return Value::list(list_items(pages_, note_, key == "tasks"));
    }
    if (key == "outlinks") return outlinks(pages_, note_);
    if (key == "inlinks") return inlinks(pages_, note_);
    if (key == "aliases") return aliases(note_);
    if (key == "frontmatter") return Value::object(frontmatter(note_, keep_text));
    if (key == "size") return Value::number(static_cast<double>(note_.size));
    if (key == "ext") return Value::borrowed(note_.path.substr(note_.path.rfind('.') + 1));
    if (key == "starred") return Value::boolean(pages_.is_bookmarked(note_));
    const std::optional<Date> day = key == "day" ? pages_.day_of(note_) : std::nullopt;
    return day ? std::optional(Value::date(*day)) : std::nullopt;
  }

  std::vector<std::string> keys() const override {
    return {"path", "folder",  "name",  "link",    "outlinks",    "inlinks", "etags",
            "tags", "aliases", "lists", "tasks",   "ctime",       "cday",    "mtime",
            "mday", "size",    "ext",   "starred", "frontmatter", "day"};
  }

  std::optional<Place> place() const override { return Place{note_.path, 0}; }

 private:
  Pages& pages_;
  const IndexedFile& note_;
};

class PageRecord final : public Record {
 public:
  PageRecord(Pages& pages, const IndexedFile& note)
      : Record(pages.context().budget), pages_(pages), note_(note) {}

  std::optional<Value> find(std::string_view key) const override {
    if (key == "file") return Value::custom(std::make_shared<FileRecord>(pages_, note_));
    const Origin origin{pages_.targets(), note_.path};
    FieldSearch search(key);
    for (notes::PropertyCursor at(note_.facts); !at.done(); at.to_next_key()) {
      search.offer(at.text(),
                   [&] { return typed_property(property_value(at, note_, keep_text), origin); });
    }
    for (const notes::IndexedField& field : notes::inline_fields_of(note_)) {
      search.offer(field.key, [&] { return inline_value(field.value, origin); });
    }
    return std::move(search).result();
  }

  std::vector<std::string> keys() const override {
    std::vector<std::string> all = {"file"};
    for (notes::PropertyCursor at(note_.facts); !at.done(); at.to_next_key()) {
      all.emplace_back(at.text());
    }
    for (const auto& field : notes::inline_fields_of(note_)) all.emplace_back(field.key);
    for (std::size_t index = 1, count = all.size(); index < count; ++index) {
      all.push_back(twin_of(all[index]));
    }
    return all;
  }

  std::optional<Place> place() const override { return Place{note_.path, 1}; }

 private:
  Pages& pages_;
  const IndexedFile& note_;
};

std::optional<Date> date_in_field(const Value& field) {
  if (field.is(Kind::date)) return field.as_date();
  if (field.is(Kind::list) && !field.as_list().empty()) return date_in_field(field.as_list()[0]);
  if (!field.is(Kind::link)) return std::nullopt;
  const Link& link = field.as_link();
  return date_in_name(link.path + " " + link.subpath + " " + link.label.value_or(""));
}

void add_bookmarks(std::set<std::string, std::less<>>& paths, const Json& group) {
  if (!group.is_object() || !group.contains("items")) return;
  for (const Json& item : group["items"]) {
    if (item.is_object() && item.contains("path") && item["path"].is_string()) {
      paths.insert(to_nfc(item["path"].get_ref<const std::string&>()));
    }
    add_bookmarks(paths, item);
  }
}

}  // namespace

Value Pages::page(const IndexedFile& note) {
  return Value::custom(std::make_shared<PageRecord>(*this, note));
}

const IndexedFile* Pages::note_at(const Link& link) const {
  const IndexedFile* file = context_.index.find(target_of(link));
  return is_note(file) ? file : nullptr;
}

std::optional<Date> Pages::day_of(const IndexedFile& note) {
  const PageRecord record(*this, note);
  for (const std::string_view key : {"date", "day"}) {
    if (const auto date = date_in_field(record.find(key).value_or(Value()))) return date;
  }
  return date_in_name(base_name(note.path));
}

notes::IndexedFiles Pages::linking_to(const IndexedFile& file) {
  notes::IndexedFiles sources = targets_.backlinks(file);
  const auto leads_here = [&](const notes::IndexedLink& link) {
    return targets_.resolve(file.path, link.path) == &file;
  };
  if (std::ranges::any_of(file.links(), leads_here)) {
    sources.insert(std::ranges::lower_bound(sources, file.path, {}, &IndexedFile::path), &file);
  }
  std::erase_if(sources, [](const IndexedFile* source) { return !is_note(source); });
  return sources;
}

bool Pages::is_bookmarked(const IndexedFile& note) {
  if (!bookmarks_) {
    add_bookmarks(bookmarks_.emplace(), context_.reader.settings().json("bookmarks.json"));
  }
  return bookmarks_->contains(to_nfc(note.path));
}

std::vector<std::string_view> frontmatter_tags(const IndexedFile& note) {
  std::vector<std::string_view> names = split_property(note, "tag", "tags", ", \t\n");
  for (std::string_view& name : names) name.remove_prefix(name.starts_with('#') ? 1 : 0);
  return names;
}

bool has_loose_tags(const IndexedFile& note) {
  const auto is_loose = [](char c) { return c == ',' || is_ascii_space(c); };
  bool in_tags = false;
  for (notes::PropertyCursor at(note.facts); !at.done(); at.advance()) {
    const std::string_view text = at.text();
    if (!at.in_value()) {
      in_tags = text == "tags";
      if (!in_tags && text.size() <= 4 && ascii_lower(text).starts_with("tag")) return true;
    } else if (in_tags && !text.empty()) {
      if (is_digit(text[0]) || std::ranges::any_of(text, is_loose)) return true;
    }
  }
  return false;
}

Value path_text(std::string_view path) {
  return is_ascii(path) ? Value::borrowed(path) : Value::text(to_nfc(path));
}

}  // namespace vc::query::dataview
