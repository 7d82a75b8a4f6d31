#include "structure/rewrite/verdict.h"

#include <algorithm>
#include <span>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/parse/note.h"

namespace vc::structure {
namespace {

constexpr std::size_t kLeftAloneCharacters = 160;
constexpr std::string_view kUnwritableName = "The new name cannot be written in this place.";

using ReadReferences = std::function<notes::References(std::string_view)>;

Error misread_error() {
  return {Errc::invalid_path,
          "With the new name in them, some of its links would be read as code, math or plain text.",
          "Choose a name without ` or $."};
}

bool is_uncertain(const notes::Reference& reference) {
  return reference.match == notes::Match::uncertain;
}

// `changes` point into `before`, in its order.
bool reads_as_intended(const notes::References& before, std::span<const notes::Respelling> changes,
                       notes::References after) {
  std::erase_if(after, is_uncertain);
  auto found = after.begin();
  for (const notes::Reference& old : before) {
    if (is_uncertain(old)) continue;
    std::string_view name = old.name;
    std::string_view subpath = old.subpath;
    if (!changes.empty() && changes.front().reference == &old) {
      if (changes.front().name) name = *changes.front().name;
      if (changes.front().subpath) subpath = *changes.front().subpath;
      changes = changes.subspan(1);
    }
    if (found == after.end() || found->name != name || trim(found->subpath) != trim(subpath) ||
        found->embed != old.embed) {
      return false;
    }
    ++found;
  }
  return found == after.end();
}

bool try_changes(TextEdit& edit, std::string_view text, const notes::References& references,
                 std::span<const notes::Respelling> changes, const ReadReferences& read) {
  if (changes.empty()) return true;
  std::optional<std::vector<Splice>> splices = notes::respell(changes);
  if (!splices) return false;
  edit.text = spliced(text, std::move(*splices));
  if (!reads_as_intended(references, changes, read(edit.text))) return false;
  for (const notes::Respelling& change : changes) {
    ++(change.reference->is_link ? edit.places : edit.references);
  }
  return true;
}

}  // namespace

TextEdit rewrite_references(std::string_view text, const ReadReferences& read,
                            const std::function<Verdict(const notes::Reference&)>& judge) {
  TextEdit edit;
  std::optional<notes::Note> lines;
  const auto leave = [&](const notes::Reference& reference, std::string_view why) {
    if (!lines) lines = notes::Note::scan(text);
    const std::string name = (reference.named == notes::Named::tag ? "#" : "") + reference.name;
    edit.left_alone.push_back({"", lines->line_of(reference.place().begin),
                               std::string(first_characters(name, kLeftAloneCharacters)), why});
  };

  const notes::References references = read(text);
  std::vector<notes::Respelling> changes;
  for (const notes::Reference& reference : references) {
    Verdict verdict = judge(reference);
    if (!verdict.is_concerned()) continue;
    notes::Respelling change{&reference, std::move(verdict.name), std::move(verdict.subpath)};
    if (!verdict.why_left.empty() || is_uncertain(reference)) {
      leave(reference, verdict.why_left.empty() ? kUncertainName : verdict.why_left);
    } else if (!reference.is_link && (verdict.why_broken || !notes::respell({&change, 1}))) {
      leave(reference, kUnwritableName);
    } else if (!verdict.why_broken) {
      changes.push_back(std::move(change));
    } else if (++edit.broken == 1) {
      edit.why_broken = std::move(verdict.why_broken);
    }
  }
  if (try_changes(edit, text, references, changes, read)) return edit;

  // A query that would be misread is reported, and does not hold the links back.
  for (const notes::Respelling& change : changes) {
    if (!change.reference->is_link) leave(*change.reference, kUnwritableName);
  }
  std::erase_if(changes, [](const auto& change) { return !change.reference->is_link; });
  if (!try_changes(edit, text, references, changes, read)) {
    edit.broken += changes.size();
    edit.why_broken = misread_error();
  }
  return edit;
}

}  // namespace vc::structure
