// Makes references follow text that goes from one note to another.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "structure/move/link_style.h"
#include "structure/rewrite/rewriter.h"

namespace vc::structure {

struct Place {
  std::string path;
  std::string subpath;  // a reference that has none gains none, and one that has one keeps one
};

// Where a reference to this note and subpath must lead now, or nothing if that is the same.
using Redirect =
    std::function<std::optional<Place>(std::string_view target, std::string_view subpath)>;

// Safe to use from any thread. `before` and `after`, the vault on either side, must outlive it.
class Redirection {
 public:
  Redirection(const notes::IndexView& before, const notes::FileNames& after, Redirect redirect)
      : before_(before), after_(after), redirect_(std::move(redirect)) {}

  // Whether a file that stays where it is may need a change, going by the index.
  bool concerns(const notes::IndexedFile& file) const;
  // For a reference that stood in the note `source` and stands in `new_source`.
  Verdict judge(std::string_view source, std::string_view new_source,
                const notes::Reference& reference) const;
  // Markdown that stood in the note `from`, as it must read in the note `to`.
  Result<std::string> rebased(std::string_view text, std::string_view from,
                              std::string_view to) const;

 private:
  bool concerns(std::string_view source, std::string_view path, std::string_view subpath) const;
  bool names_one_file(const notes::Reference& reference) const;
  bool still_leads(std::string_view link_path, bool is_literal, const LinkEnds& ends) const;

  const notes::IndexView& before_;
  const notes::FileNames& after_;
  Redirect redirect_;
};

// For Rewriter::mend, where no text has moved.
ReferenceRule redirect_rule(const notes::IndexView& before, const notes::FileNames& after,
                            const Redirect& redirect);

}  // namespace vc::structure
