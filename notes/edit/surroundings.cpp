#include "notes/edit/surroundings.h"

#include <algorithm>

namespace vc::notes {
namespace {

class EditComparison {
 public:
  EditComparison(const Note& before, const Note& after, const Splice& splice)
      : before_(before),
        after_(after),
        removed_(splice.range),
        added_end_(splice.range.begin + splice.text.size()) {}

  bool keeps_headings() const {
    const auto stays = [&](const Heading& old) {
      if (!is_outside(old.range)) return true;
      const auto now = after_.heading_at(shifted(old.range).begin);
      return now && after_.headings()[*now].range.begin == shifted(old.range).begin &&
             after_.text(after_.headings()[*now].text) == before_.text(old.text);
    };
    // As when text above a `---` rule is underlined by it.
    const bool has_new_underline =
        (lies_in_heading(after_, added_end_) && !lies_in_heading(before_, removed_.end)) ||
        (lies_in_heading(after_, removed_.begin) && !lies_in_heading(before_, removed_.begin));
    return !has_new_underline && std::ranges::all_of(before_.headings(), stays);
  }

  bool keeps_block_ids() const {
    return std::ranges::all_of(before_.blocks(), [&](const Block& old) {
      return !is_outside(old.id) || block_with_id_at(after_, shifted(old.id).begin) != nullptr;
    });
  }

  bool keeps_closing_fences() const {
    const auto code = after_.code_blocks();
    return std::ranges::all_of(before_.code_blocks(), [&](const CodeBlock& old) {
      if (old.content.end >= old.range.end || !is_outside(old.range)) return true;
      return std::ranges::binary_search(code, shifted(old.range).end, {},
                                        [](const CodeBlock& now) { return now.range.end; });
    });
  }

 private:
  static bool lies_in_heading(const Note& note, std::size_t at) {
    const auto index = note.heading_at(at);
    if (!index) return false;
    const Heading& heading = note.headings()[*index];
    const bool is_underlined = note.line_of(heading.range.end - 1) > note.line_of(heading.text.end);
    return is_underlined && heading.range.begin < at && at < heading.range.end;
  }

  bool is_outside(Range range) const {
    return range.end <= removed_.begin || range.begin >= removed_.end;
  }

  Range shifted(Range outside) const {
    if (outside.end <= removed_.begin) return outside;
    return {outside.begin - removed_.end + added_end_, outside.end - removed_.end + added_end_};
  }

  const Note& before_;
  const Note& after_;
  Range removed_;
  std::size_t added_end_;
};

}  // namespace

const Block* block_with_id_at(const Note& edited, std::size_t id_begin) {
  const auto found = std::ranges::lower_bound(edited.blocks(), id_begin, {},
                                              [](const Block& block) { return block.id.begin; });
  return found != edited.blocks().end() && found->id.begin == id_begin ? &*found : nullptr;
}

bool keeps_surroundings(const Note& note, const Splice& splice, const EditCheck& also) {
  const std::string text = spliced(note.text(), {splice});
  const Note edited = Note::scan(text);
  const EditComparison comparison(note, edited, splice);
  return comparison.keeps_headings() && comparison.keeps_block_ids() &&
         comparison.keeps_closing_fences() && (!also || also(edited, splice));
}

std::optional<Splice> set_apart(const Note& note, const Splice& splice, const EditCheck& also) {
  const std::string one(note.line_break());
  for (const std::string& before : {std::string(), one, one + one}) {
    for (const std::string& after : {std::string(), one}) {
      Splice tried{splice.range, before};
      tried.text.append(splice.text).append(after);
      if (keeps_surroundings(note, tried, also)) return tried;
    }
  }
  return std::nullopt;
}

}  // namespace vc::notes
