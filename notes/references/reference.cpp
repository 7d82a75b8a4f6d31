#include "notes/references/reference.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "base/text/strings.h"

namespace vc::notes {
namespace {

class OffsetLayer final : public Layer {
 public:
  explicit OffsetLayer(std::size_t offset) : offset_(offset) {}

  Range source(Range inner) const override { return {offset_ + inner.begin, offset_ + inner.end}; }

 private:
  std::size_t offset_;
};

bool add_spelt(std::vector<Splice>& splices, Range range, Spell spell,
               const std::optional<std::string>& name) {
  if (!name) return true;
  std::optional<std::string> text = spell(*name);
  if (text) splices.push_back({range, std::move(*text)});
  return text.has_value();
}

// The edits of the text that lies `depth` layers inside the outermost one. A layer is handed all
// its edits at once, since together they decide whether it needs quotes.
std::optional<std::vector<Splice>> splices_at_depth(const std::vector<const Respelling*>& changes,
                                                    std::size_t depth) {
  std::vector<Splice> splices;
  std::map<const Layer*, std::vector<const Respelling*>> deeper;
  for (const Respelling* change : changes) {
    const Reference& reference = *change->reference;
    if (reference.layers.size() > depth) {
      deeper[reference.layers[reference.layers.size() - 1 - depth].get()].push_back(change);
    } else if (!add_spelt(splices, reference.range, reference.spell, change->name) ||
               !add_spelt(splices, reference.subpath_range, reference.spell_subpath,
                          change->subpath)) {
      return std::nullopt;
    }
  }
  for (const auto& [layer, inside] : deeper) {
    std::optional<std::vector<Splice>> lifted = splices_at_depth(inside, depth + 1);
    if (lifted) lifted = layer->lift(std::move(*lifted));
    if (!lifted) return std::nullopt;
    std::ranges::move(*lifted, std::back_inserter(splices));
  }
  // A YAML alias repeats a value, whose bytes must be rewritten once.
  std::ranges::sort(splices, {}, [](const Splice& splice) {
    return std::pair(splice.range.begin, splice.range.end);
  });
  splices.erase(std::unique(splices.begin(), splices.end()), splices.end());
  const auto overlap = [](const Splice& a, const Splice& b) { return b.range.begin < a.range.end; };
  if (std::ranges::adjacent_find(splices, overlap) != splices.end()) return std::nullopt;
  return splices;
}

}  // namespace

std::optional<std::string> spell_as_is(std::string_view name) {
  return std::string(name);
}

std::optional<std::vector<Splice>> Layer::lift(std::vector<Splice> inner) const {
  for (Splice& splice : inner) splice.range = source(splice.range);
  return inner;
}

Range Reference::place() const {
  Range bytes = text_range.empty() ? range : text_range;
  for (const auto& layer : layers) bytes = layer->source(bytes);
  return bytes;
}

void add_within(References& outer, References inner, const std::shared_ptr<const Layer>& layer) {
  for (Reference& reference : inner) {
    reference.layers.push_back(layer);
    outer.push_back(std::move(reference));
  }
}

void add_at(References& outer, References inner, std::size_t offset) {
  if (!inner.empty()) add_within(outer, std::move(inner), std::make_shared<OffsetLayer>(offset));
}

void add_uncertain_lines(References& references, std::string_view text, Range range) {
  for (std::size_t begin = range.begin; begin < range.end;) {
    const std::size_t end =
        std::min(text.substr(0, range.end).find_first_of("\r\n", begin), range.end);
    const std::string_view line = trim(text.substr(begin, end - begin));
    if (!line.empty()) {
      references.push_back({.named = Named::anything,
                            .match = Match::uncertain,
                            .name = std::string(line),
                            .range = {begin, end}});
    }
    begin = end + 1;
  }
}

std::optional<std::vector<Splice>> respell(std::span<const Respelling> changes) {
  std::vector<const Respelling*> all;
  all.reserve(changes.size());
  for (const Respelling& change : changes) all.push_back(&change);
  return splices_at_depth(all, 0);
}

}  // namespace vc::notes
