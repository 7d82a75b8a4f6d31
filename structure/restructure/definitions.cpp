#include "structure/restructure/definitions.h"

#include <algorithm>

#include "base/text/strings.h"
#include "structure/restructure/draft.h"

namespace vc::structure {
namespace {

constexpr char kFootnoteLabel = 'f';
constexpr char kLinkLabel = 'l';
constexpr char kBlockLabel = 'b';

std::string label_of_kind(char kind, std::string_view label) {
  return kind + notes::label_key(label);
}

// Those of the sorted parts that begin in `range`.
template <typename Part>
std::span<const Part> parts_in(std::span<const Part> parts, Range range, Range Part::* member) {
  const auto begin_of = [member](const Part& part) { return (part.*member).begin; };
  return {std::ranges::lower_bound(parts, range.begin, {}, begin_of),
          std::ranges::lower_bound(parts, range.end, {}, begin_of)};
}

struct DefinedLabel {
  Definition definition;
  std::string label;
  std::vector<std::string> uses{};  // the labels that its own text uses
};

std::vector<DefinedLabel> defined_labels(const notes::Note& note) {
  std::vector<DefinedLabel> all;
  for (const notes::Footnote& footnote : note.footnote_definitions()) {
    all.push_back(
        {{footnote.range, true}, label_of_kind(kFootnoteLabel, note.text(footnote.label))});
  }
  for (const notes::LinkDefinition& link : note.link_definitions()) {
    all.push_back({{link.range, false}, label_of_kind(kLinkLabel, note.text(link.label))});
  }
  std::ranges::sort(all, {}, [](const DefinedLabel& one) { return one.definition.range.begin; });
  // One that stands inside a footnote goes where that goes.
  std::vector<DefinedLabel> outer;
  for (DefinedLabel& one : all) {
    if (outer.empty() || outer.back().definition.range.end <= one.definition.range.begin) {
      outer.push_back(std::move(one));
    }
  }
  return outer;
}

// Which of a note's definitions each note needs afterwards.
class DefinitionNeeds {
 public:
  explicit DefinitionNeeds(const std::vector<DefinedLabel>& defined) : defined_(defined) {
    for (std::size_t index = 0; index < defined.size(); ++index) {
      by_label_.emplace(defined[index].label, index);
    }
  }

  void add(std::string_view holder, std::string_view label) {
    for (std::vector<std::string_view> open{label}; !open.empty();) {
      const auto [first, last] = by_label_.equal_range(open.back());
      open.pop_back();
      for (auto entry = first; entry != last; ++entry) {
        if (!holders_[entry->second].insert(holder).second) break;
        const std::vector<std::string>& uses = defined_[entry->second].uses;
        open.insert(open.end(), uses.begin(), uses.end());
      }
    }
  }

  const std::set<std::string_view>& holders_of(std::size_t index) { return holders_[index]; }

 private:
  const std::vector<DefinedLabel>& defined_;
  std::multimap<std::string_view, std::size_t> by_label_;
  std::map<std::size_t, std::set<std::string_view>> holders_;
};

}  // namespace

DefinitionPlan plan_definitions(const notes::Note& note, std::string_view source,
                                std::span<const Passage* const> passages) {
  const auto holder_at = [&](std::size_t at) {
    const auto* passage = item_holding(passages, at, &Passage::lines);
    return passage != nullptr ? std::string_view((*passage)->destination) : source;
  };
  std::vector<DefinedLabel> defined = defined_labels(note);
  std::vector<std::pair<std::string_view, std::string>> uses;  // outside definitions
  const auto add_use = [&](char kind, Range label) {
    const DefinedLabel* within = item_holding(
        defined, label.begin, [](const DefinedLabel& one) { return one.definition.range; });
    if (within == nullptr) {
      uses.emplace_back(holder_at(label.begin), label_of_kind(kind, note.text(label)));
    } else {
      defined[static_cast<std::size_t>(within - defined.data())].uses.push_back(
          label_of_kind(kind, note.text(label)));
    }
  };
  for (const notes::Footnote& use : note.footnote_references()) add_use(kFootnoteLabel, use.label);
  for (const notes::LinkUse& use : note.link_uses()) add_use(kLinkLabel, use.label);

  DefinitionNeeds needs(defined);
  for (const auto& [holder, label] : uses) needs.add(holder, label);
  // One that nothing uses stays with the text around it.
  for (std::size_t index = 0; index < defined.size(); ++index) {
    if (!needs.holders_of(index).empty()) continue;
    needs.add(holder_at(defined[index].definition.range.begin), defined[index].label);
  }

  DefinitionPlan plan;
  for (std::size_t index = 0; index < defined.size(); ++index) {
    const Definition& definition = defined[index].definition;
    const std::string_view home = holder_at(definition.range.begin);
    if (!needs.holders_of(index).contains(home)) plan.dropped.push_back(definition.range);
    for (const std::string_view holder : needs.holders_of(index)) {
      if (holder != home) plan.copies[holder].push_back(definition);
    }
  }
  return plan;
}

TakenLabels::TakenLabels(const notes::Note& destination) {
  const auto take = [&](char kind, Range label) {
    taken_.insert(label_of_kind(kind, destination.text(label)));
  };
  for (const auto& use : destination.footnote_references()) take(kFootnoteLabel, use.label);
  for (const auto& footnote : destination.footnote_definitions())
    take(kFootnoteLabel, footnote.label);
  for (const auto& link : destination.link_definitions()) take(kLinkLabel, link.label);
  for (const auto& block : destination.blocks()) take(kBlockLabel, block.id);
}

const std::string& TakenLabels::name_for(const notes::Note& source, char kind,
                                         std::string_view label) {
  const auto [entry, is_first] = names_.try_emplace({&source, label_of_kind(kind, label)});
  std::string& name = entry->second;
  if (!is_first) return name;
  const bool is_number = std::ranges::all_of(label, is_digit);
  for (std::size_t count = 2;
       !taken_.insert(label_of_kind(kind, name.empty() ? label : std::string_view(name))).second;
       ++count) {
    name = is_number ? std::to_string(++last_number_)
                     : join(split_words(label), " ") + "-" + std::to_string(count);
  }
  return name;
}

std::string TakenLabels::renamed(const notes::Note& source, Range part) {
  std::vector<Splice> splices;
  const auto put = [&](Range range, std::string text) {
    splices.push_back({{range.begin - part.begin, range.end - part.begin}, std::move(text)});
  };
  const auto rename = [&](char kind, Range label) {
    const std::string& name = name_for(source, kind, source.text(label));
    if (!name.empty()) put(label, name);
  };
  for (const auto footnotes : {source.footnote_references(), source.footnote_definitions()}) {
    for (const auto& footnote : parts_in(footnotes, part, &notes::Footnote::label)) {
      rename(kFootnoteLabel, footnote.label);
    }
  }
  for (const auto& link :
       parts_in(source.link_definitions(), part, &notes::LinkDefinition::label)) {
    rename(kLinkLabel, link.label);
  }
  for (const auto& block : parts_in(source.blocks(), part, &notes::Block::id)) {
    rename(kBlockLabel, block.id);
  }
  for (const auto& use : parts_in(source.link_uses(), part, &notes::LinkUse::range)) {
    const std::string& name = name_for(source, kLinkLabel, source.text(use.label));
    if (name.empty()) continue;
    // In the short forms the label is also the text, which stays.
    const bool is_short =
        trim(source.text({use.range.begin, use.label.begin})).size() <= (use.embed ? 2U : 1U);
    const std::size_t after = source.text().find(']', use.label.end) + 1;
    put(is_short ? Range{after, use.range.end} : use.label, is_short ? "[" + name + "]" : name);
  }
  return spliced(source.text(part), std::move(splices));
}

}  // namespace vc::structure
