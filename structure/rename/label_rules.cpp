#include "structure/rename/label_rules.h"

#include <algorithm>
#include <memory>
#include <mutex>
#include <set>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "structure/references/mentions.h"
#include "structure/references/path_text.h"

namespace vc::structure {
namespace {

constexpr std::string_view kOldNameLivesOn = "The old name lives on outside `path`.";
constexpr std::string_view kOtherSpelling =
    "It also means a property of another spelling, which keeps its name.";
constexpr std::string_view kParentTag = "It names a parent that the tag leaves or joins.";
constexpr std::string_view kNamesNewName =
    "It has the new name already, so its results may change.";

class TagJudge {
 public:
  TagJudge(const notes::IndexView& view, const TagRename& rename)
      : view_(view), rename_(rename), old_name_(rename.from()), old_tag_('#' + rename.from()) {}

  Verdict judge(const notes::Reference& reference) const {
    if (reference.named == notes::Named::anything) {
      const bool is_concerned = is_in_script(reference.name) ||
                                (contains(reference.name, "#") && matches_change(reference.name));
      return {.why_left = is_concerned ? kUncertainName : ""};
    }
    if (reference.named != notes::Named::tag) return {};
    std::optional<std::string> name = rename_.new_name(reference.name);
    if (name == reference.name) return {};
    if (reference.match == notes::Match::whole) {
      if (name) return {.name = std::move(name)};
      if (rename_.changes_parent(reference.name)) return {.why_left = kParentTag};
      return {.why_left = is_below_tag(reference.name, rename_.to()) ? kNamesNewName : ""};
    }
    const bool is_alike = selects_alike(reference, name.value_or(reference.name));
    if (reference.match == notes::Match::uncertain) {
      const bool is_concerned =
          !is_alike || old_name_.is_in(reference.name) || matches_change(reference.name);
      return {.why_left = is_concerned ? kUncertainName : ""};
    }
    return is_alike ? Verdict{.name = std::move(name)} : Verdict{.why_left = kOtherSelection};
  }

 private:
  // A bare word in a script is far more often a variable.
  bool is_in_script(std::string_view line) const {
    const std::string folded = fold_case(line);
    const std::string name = fold_case(rename_.from());
    return old_tag_.is_in(line) || contains(folded, '"' + name + '"') ||
           contains(folded, '\'' + name + '\'') ||
           (contains(folded, "tag") && old_name_.is_in(line));
  }

  bool matches_change(std::string_view text) const {
    const PossiblePattern pattern(text);
    return pattern.tells_apart(rename_.from(), rename_.to()) ||
           pattern.tells_apart('#' + rename_.from(), '#' + rename_.to());
  }

  bool selects_alike(const notes::Reference& reference, std::string_view new_text) const {
    std::call_once(listed_, [&] {
      for (const notes::TagCount& tag : view_.tag_counts()) {
        tags_.emplace_back(fold_case(tag.name),
                           fold_case(rename_.new_name(tag.name).value_or(tag.name)));
      }
    });
    const auto holds = [&](std::string_view tag, std::string_view text) {
      return reference.match == notes::Match::prefix ? tag.starts_with(text) : contains(tag, text);
    };
    const std::string before = fold_case(reference.name);
    const std::string after = fold_case(new_text);
    return std::ranges::all_of(tags_, [&](const auto& tag) {
      return holds(tag.first, before) == holds(tag.second, after);
    });
  }

  const notes::IndexView& view_;
  const TagRename& rename_;
  Mention old_name_;
  Mention old_tag_;
  mutable std::once_flag listed_;
  mutable std::vector<std::pair<std::string, std::string>> tags_;  // folded, before and after
};

// The keys that differ from `key` only in case.
std::set<std::string_view> other_spellings(const notes::IndexView& view, std::string_view key) {
  std::set<std::string_view> spellings;
  const std::string folded = fold_case(key);
  for (const notes::IndexedFile* note : view.with_property(key)) {
    for (const notes::IndexedProperty& property : note->properties()) {
      if (property.key != key && fold_case(property.key) == folded) spellings.insert(property.key);
    }
  }
  return spellings;
}

}  // namespace

ReferenceRule tag_rule(const notes::IndexView& view, const TagRename& rename) {
  return {.judge = [tags = std::make_shared<const TagJudge>(view, rename)](
                       std::string_view /*source*/, const notes::Reference& reference) {
    return tags->judge(reference);
  }};
}

ReferenceRule property_rule(const notes::IndexView& view, std::string_view from,
                            std::string_view to) {
  return {.judge = [from, to, old_name = Mention(from), others = other_spellings(view, from)](
                       std::string_view source, const notes::Reference& reference) -> Verdict {
    if (reference.named != notes::Named::property && reference.named != notes::Named::anything) {
      return {};
    }
    if (reference.match != notes::Match::whole) {
      return {.why_left = old_name.is_in(reference.name) ? kUncertainName : ""};
    }
    const auto means = [&](std::string_view key) {
      return is_same_name(reference, reference.name, key);
    };
    if (!means(from)) return {.why_left = !source.empty() && means(to) ? kNamesNewName : ""};
    if (means(to)) return reference.name == from ? Verdict{.name = std::string(to)} : Verdict{};
    if (std::ranges::any_of(others, means)) return {.why_left = kOtherSpelling};
    return {.name = std::string(to)};
  }};
}

ReferenceRule only_reporting(ReferenceRule rule) {
  rule.judge = [judge = std::move(rule.judge)](std::string_view source,
                                               const notes::Reference& reference) {
    return Verdict{.why_left = judge(source, reference).is_concerned() ? kOldNameLivesOn : ""};
  };
  return rule;
}

}  // namespace vc::structure
