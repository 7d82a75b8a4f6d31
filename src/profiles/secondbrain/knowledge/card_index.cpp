#include "src/profiles/secondbrain/knowledge/card_index.h"

#include <algorithm>
#include <functional>
#include <set>
#include <unordered_map>

#include "base/parallel.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/index/segment_cache.h"

namespace vc::profiles {
namespace {

std::string_view first_top_heading(const notes::IndexedFile& file) {
  const std::vector<notes::HeadingName> headings = file.headings();
  const auto found = std::ranges::find(headings, 1, &notes::HeadingName::level);
  return found == headings.end() ? std::string_view() : found->text;
}

Card make_card(const notes::IndexedFile& file) {
  if (file.hidden || file.type != notes::FileType::note) return {};
  const std::vector<notes::IndexedProperty> properties = file.properties();
  const auto values = [&](std::string_view key) -> std::span<const std::string_view> {
    const auto found = std::ranges::find(properties, key, &notes::IndexedProperty::key);
    return found == properties.end() ? std::span<const std::string_view>() : found->values;
  };
  const auto first = [&](std::string_view key) {
    return values(key).empty() ? std::string_view() : values(key).front();
  };

  Card card{.file = &file,
            .name = base_name(file.path),
            .title = first("title"),
            .type = first("type"),
            .status = first("status"),
            .created = first("created"),
            .updated = first("updated")};
  card.tags.assign(values("tags").begin(), values("tags").end());
  if (card.title.empty()) card.title = first_top_heading(file);
  if (card.title.empty()) card.title = card.name;
  card.ranked = {ranking_form(card.title), ranking_form(card.name),
                 ranking_form(join(values("aliases"), " ")), ranking_form(join(card.tags, " ")),
                 ranking_form(join(values("related"), " "))};
  return card;
}

const Card* earlier_card(const Card* a, const Card* b) {
  if (a == nullptr || b == nullptr) return a == nullptr ? b : a;
  return a->path() < b->path() ? a : b;
}

}  // namespace

struct CardIndex::Part {
  explicit Part(const notes::Segment& segment)
      : cards(segment.files().size()), by_path(segment.starting_with("")) {
    constexpr std::size_t kGrain = 512;
    parallel_for(cards.size(), kGrain, [&](std::size_t file, std::size_t) {
      cards[file] = make_card(segment.files()[file]);
    });
    for (notes::FileId file = 0; file < cards.size(); ++file) {
      if (cards[file].title != cards[file].name)
        by_title.emplace(fold_case(cards[file].title), file);
    }
    for (std::uint32_t place = 0; place < by_path.size(); ++place) {
      for (const std::string_view tag : cards[by_path[place]].tags) {
        std::vector<std::uint32_t>& places = places_by_tag[tag];
        if (places.empty() || places.back() != place) places.push_back(place);
      }
    }
  }

  std::vector<Card> cards;  // by the segment's file numbers
  std::span<const notes::FileId> by_path;
  std::unordered_multimap<std::string, notes::FileId> by_title;
  std::unordered_map<std::string_view, std::vector<std::uint32_t>> places_by_tag;  // in by_path
};

std::string ranking_form(std::string_view text) {
  static constexpr std::array<bool, 256> kSeparates = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view("-_/|#:[](),. \t\r\n\v\f"))
      table[static_cast<unsigned char>(c)] = true;
    return table;
  }();
  std::string form = to_lower(text);
  std::size_t size = 0;
  for (std::size_t at = 0; at < form.size(); ++at) {
    const auto byte = static_cast<unsigned char>(form[at]);
    bool separates = kSeparates[byte];
    if (byte >= 0xC2) {
      const Utf8Char character = decode_utf8(form, at);
      separates = is_unicode_space(character.code_point);
      if (separates) at += character.size - 1;
    }
    if (!separates) {
      form[size++] = form[at];
    } else if (size > 0 && form[size - 1] != ' ') {
      form[size++] = ' ';
    }
  }
  form.resize(size > 0 && form[size - 1] == ' ' ? size - 1 : size);
  return form;
}

bool is_card_link(bool is_wikilink, std::string_view property, std::string_view path) {
  return is_wikilink && !path.empty() && (property.empty() || property == "related");
}

bool CardFilter::admits(const Card& card) const {
  return (type.empty() || type == card.type) && (status.empty() || status == card.status) &&
         (tags.empty() || std::ranges::find_first_of(card.tags, tags) != card.tags.end());
}

CardIndex::CardIndex(notes::IndexView index, std::string backup_folder)
    : index_(std::move(index)), backup_folder_(std::move(backup_folder)) {
  static notes::SegmentCache<Part> cache;
  parts_ = cache.of(index_.snapshot(), [](const notes::Segment& segment) { return Part(segment); });
  for (const notes::SnapshotPart& part : index_.snapshot().parts()) {
    holds_backups_.push_back(!part.segment->starting_with(backup_folder_).empty());
  }
}

Cards CardIndex::in_path_order(Cards cards) {
  std::ranges::sort(cards, {}, &Card::path);
  return cards;
}

const std::vector<Card>& CardIndex::cards_of_part(std::size_t part) const {
  return parts_[part]->cards;
}

std::optional<notes::FileId> CardIndex::id_if_listed(std::size_t part, notes::FileId file) const {
  const notes::SnapshotPart& source = index_.snapshot().parts()[part];
  const Card& card = parts_[part]->cards[file];
  if (card.file == nullptr || !source.is_live(file) ||
      (holds_backups_[part] && is_within(card.path(), backup_folder_)))
    return std::nullopt;
  return source.first_id + file;
}

const Card* CardIndex::card_of(const notes::IndexedFile* file) const {
  for (std::size_t part = 0; file != nullptr && part < parts_.size(); ++part) {
    const std::span<const notes::IndexedFile> files =
        index_.snapshot().parts()[part].segment->files();
    if (std::less<>()(file, files.data()) || !std::less<>()(file, files.data() + files.size()))
      continue;
    const auto number = static_cast<notes::FileId>(file - files.data());
    return id_if_listed(part, number) ? &parts_[part]->cards[number] : nullptr;
  }
  return nullptr;
}

const Card* CardIndex::find_by_name(std::string_view name) const {
  const Card* first = nullptr;
  for (const notes::FileName& file : index_.named(policy::name_key(name) + ".md"))
    first = earlier_card(first, find(file.path));
  return first;
}

const Card* CardIndex::find_by_alias(std::string_view alias) const {
  const Card* first = nullptr;
  for (const notes::IndexedFile* file : index_.with_alias(alias))
    first = earlier_card(first, card_of(file));
  return first;
}

const Card* CardIndex::find_by_title(std::string_view title) const {
  const std::string key = fold_case(title);
  const Card* first = nullptr;
  for (std::size_t part = 0; part < parts_.size(); ++part) {
    for (auto [entry, end] = parts_[part]->by_title.equal_range(key); entry != end; ++entry) {
      if (id_if_listed(part, entry->second))
        first = earlier_card(first, &parts_[part]->cards[entry->second]);
    }
  }
  return first;
}

const Card* CardIndex::resolve(std::string_view source, std::string_view target) const {
  if (const notes::IndexedFile* file = index_.resolve(source, target)) return card_of(file);
  // The index gives nothing where an excluded namesake comes first, but to us that is not there.
  if (const Card* named = find_by_name(target)) return named;
  const Card* titled = find_by_title(target);
  return titled != nullptr ? titled : find_by_alias(target);
}

Cards CardIndex::sharing_most_tags(const Card& card, std::size_t count) const {
  const std::set<std::string_view> tags(card.tags.begin(), card.tags.end());
  Cards found;
  for (std::size_t number = 0; number < parts_.size(); ++number) {
    const Part& part = *parts_[number];
    std::vector<std::uint32_t> shared(part.by_path.size());
    for (const std::string_view tag : tags) {
      const auto places = part.places_by_tag.find(tag);
      if (places == part.places_by_tag.end()) continue;
      for (const std::uint32_t place : places->second) ++shared[place];
    }
    std::vector<Cards> by_shared(tags.size() + 1);
    for (std::size_t place = 0; place < shared.size(); ++place) {
      Cards& equals = by_shared[shared[place]];
      const notes::FileId file = part.by_path[place];
      if (shared[place] > 0 && equals.size() < count && id_if_listed(number, file)) {
        equals.push_back(&part.cards[file]);
      }
    }
    for (const Cards& equals : by_shared) found.insert(found.end(), equals.begin(), equals.end());
  }
  return found;
}

std::vector<CardLink> CardIndex::links(const Card& card) const {
  std::vector<CardLink> found;
  for (const notes::IndexedLink& link : card.file->links()) {
    if (!is_card_link(link.wikilink, link.property, link.path)) continue;
    found.push_back({link.path, !link.property.empty(), resolve(card.path(), link.path)});
  }
  return found;
}

std::vector<Backlink> CardIndex::backlinks(const Card& card) const {
  std::vector<std::string_view> names = card.file->aliases();
  names.insert(names.end(), {card.path(), card.title});
  std::set<std::string> keys;
  Cards sources;
  for (const std::string_view name : names) {
    if (!keys.insert(notes::link_name_key(name)).second) continue;
    for (const notes::IndexedFile* file : index_.linking_to_name(name)) {
      if (const Card* source = card_of(file); source != nullptr && source != &card)
        sources.push_back(source);
    }
  }
  sources = in_path_order(std::move(sources));
  sources.erase(std::unique(sources.begin(), sources.end()), sources.end());

  std::vector<Backlink> found;
  for (const Card* source : sources) {
    for (const notes::IndexedLink& link : source->file->links()) {
      if (is_card_link(link.wikilink, link.property, link.path) &&
          keys.contains(notes::link_name_key(link.path)) &&
          resolve(source->path(), link.path) == &card) {
        found.push_back({source, link.path});
      }
    }
  }
  return found;
}

}  // namespace vc::profiles
