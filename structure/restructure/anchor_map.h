// Where each heading and block of the old notes is in the drafts, and the subpath that reaches it.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "notes/links/subpath.h"
#include "structure/restructure/draft.h"
#include "structure/rewrite/redirect.h"

namespace vc::structure {

Error misread_text_error(const Draft& draft);

// Once it is made, its const functions are safe to use from any thread.
class AnchorMap {
 public:
  // Fails with patch_rejected if the drafts lack a heading, block, link or the like, or gained one.
  static Result<AnchorMap> between(const Drafts& drafts);

  // Numbers the titles of headings that are linked to and that no link could tell from a namesake.
  // Gives a sentence about each.
  std::vector<std::string> number_namesakes(Drafts& drafts, const notes::IndexView& before,
                                            std::span<const Passage> passages);

  // Nothing if the subpath named no place, or still reaches it in the same note.
  std::optional<Place> follow(const Draft& old_note, std::string_view subpath) const;
  // The subpath of the heading or block that the passage is.
  std::string subpath_of(const Draft& source, const Passage& passage) const;

 private:
  struct Anchor {
    const Draft* note = nullptr;
    bool is_heading = true;
    std::size_t index = 0;

    auto operator<=>(const Anchor&) const = default;
  };

  // What a link's subpath is looked up in. It owns its text, since drafts change.
  struct Outline {
    explicit Outline(const notes::Note& note);
    Outline(const Outline&) = delete;
    Outline& operator=(const Outline&) = delete;

    std::optional<std::size_t> find_heading(std::string_view subpath) const;
    std::optional<std::string> subpath_to(std::size_t heading) const;

    std::vector<std::string> titles;
    std::vector<notes::HeadingName> headings;
    std::vector<std::optional<std::size_t>> parents;
    std::vector<std::string> block_ids;
  };

  std::optional<Anchor> old_anchor(const Draft& note, std::string_view subpath) const;
  static std::optional<Anchor> anchor_of(const Draft& source, const Passage& passage);
  std::string subpath_to(const Anchor& now) const;

  std::map<Anchor, Anchor> moved_;  // from old to new, for all
  std::map<const Draft*, Outline> old_outlines_;
  std::map<const Draft*, Outline> outlines_;
};

}  // namespace vc::structure
