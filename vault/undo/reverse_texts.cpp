#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "base/text/strings.h"
#include "vault/journal/merge.h"
#include "vault/journal/sentences.h"
#include "vault/undo/reversal.h"

namespace vc::vault {
namespace {

// Nothing for a conflict.
std::optional<std::string> reverted_bytes(const Reversal& reversal, const FollowedFile& followed,
                                          const std::string& current, Respelt respelt) {
  const Edit& edit = *followed.edit;
  const std::string& path = *followed.now;
  const bool only_respelt = followed.mark->only_respelt;
  if (current == edit.before || (only_respelt && respelt == Respelt::keep)) return current;
  if (reversal.advisor.handles(path, edit.before, edit.after)) {
    auto reverted = reversal.advisor.revert(path, edit.before, edit.after, current);
    return reverted || current != edit.after ? reverted : edit.before;
  }
  auto reverted = revert_edit(edit.before, edit.after, current, respelt);
  return !reverted && only_respelt && respelt == Respelt::revert_or_yield ? current : reverted;
}

class TextReversal {
 public:
  explicit TextReversal(Reversal& reversal)
      : reversal_(reversal), stage_(reversal.stage), overlay_(reversal.stage.overlay) {}

  Result<void> run(const std::vector<PathMove>& moves) {
    VC_CHECK(read_edited_files());
    const Record& record = reversal_.kept.record();
    bool is_followed = false;
    if (!moves.empty() || !record.renamings.empty()) {
      VC_TRY(is_followed, take_references_along(moves));
    }
    Respelt respelt = is_followed ? Respelt::revert_or_yield : Respelt::revert;
    if (reversal_.has_stuck_move) respelt = Respelt::keep;

    for (Text& text : texts_) {
      if (text.followed.is_held && !text.followed.mark->only_respelt) continue;
      text.reverted = reverted_bytes(reversal_, text.followed, text.current, respelt);
    }
    // A name goes back everywhere, or nowhere.
    const bool is_name_stuck = std::ranges::any_of(texts_, [](const Text& text) {
      return !text.reverted && text.followed.mark->only_respelt;
    });
    for (Text& text : texts_) {
      const bool waits = is_name_stuck && reversal_.skips_conflicts && moves.empty() &&
                         text.followed.mark->only_respelt;
      if (text.reverted && !waits) {
        VC_CHECK(write_reverted(text));
      } else {
        reversal_.conflicts.insert(*text.followed.now);
      }
    }
    if (!reversal_.has_stuck_move) revert_settings();
    return {};
  }

 private:
  struct Text {
    const FollowedFile& followed;
    std::string current;  // before any mending
    std::optional<std::string> reverted{};
  };

  Result<void> read_edited_files() {
    for (const FollowedFile& followed : reversal_.files) {
      if (followed.edit == nullptr || followed.file->action == FileAction::restored) continue;
      std::optional<std::string> current;
      if (followed.now) {
        VC_CHECK(stage_.staged.gate().known_for_write(*followed.now));
        VC_TRY(current, reversal_.bytes_at(*followed.now));
      }
      if (current) {
        texts_.push_back({followed, std::move(*current)});
      } else if (!followed.mark->only_respelt &&
                 !differs_only_in_names(followed.edit->before, followed.edit->after)) {
        reversal_.conflicts.insert(followed.now.value_or(followed.file->path));
      }
    }
    // Settings may name unreadable notes, so they are in no list of files.
    for (const Edit& edit : reversal_.kept.record().edits) {
      if (!edit.path.starts_with('.') || edit.path.starts_with(".trash/")) continue;
      if (auto current = reversal_.bytes_at(edit.path).value_or(std::nullopt)) {
        settings_.emplace_back(&edit, std::move(*current));
      }
    }
    return {};
  }

  Result<bool> take_references_along(const std::vector<PathMove>& moves) {
    std::unordered_set<std::string_view> restored;
    for (const Text& text : texts_) {
      if (!reversal_.has_stuck_move && text.current == text.followed.edit->after &&
          !text.followed.is_held) {
        restored.insert(*text.followed.now);
      }
    }
    bool is_followed = true;
    if (!moves.empty()) {
      const auto is_restored = [&](std::string_view path) {
        const auto staged = overlay_.nodes().find(std::string(path));
        return restored.contains(path) || (staged != overlay_.nodes().end() && !staged->second);
      };
      VC_TRY(is_followed, mend([&] { return reversal_.advisor.follow(moves, is_restored); }));
    }
    for (const Renaming& renaming : std::views::reverse(reversal_.kept.record().renamings)) {
      Renaming back{renaming.kind, renaming.path, renaming.to, renaming.from};
      for (const Text& text : texts_) {
        if (text.followed.edit->path == renaming.path) back.path = *text.followed.now;
      }
      VC_TRY(const bool is_renamed, mend([&] { return reversal_.advisor.rename(back); }));
      is_followed = is_followed && is_renamed;
    }
    return is_followed;
  }

  // What was written before the change cannot rely on it, though it may name the same thing by
  // chance, as a link to a note that did not exist yet. So such files are left out.
  template <class Mend>
  Result<bool> mend(Mend stage_mending) {
    std::unordered_map<std::string, std::string> earlier;
    for (const auto& [path, node] : overlay_.nodes()) {
      if (node && node->content) earlier.emplace(path, *node->content);
    }
    VC_TRY(const bool is_mended, stage_mending());
    std::vector<std::pair<std::string, std::string>> unmended;
    for (const auto& [path, node] : overlay_.nodes()) {
      if (!node || !node->content) continue;
      const auto staged = earlier.find(path);
      const std::string& bytes =
          staged != earlier.end() ? staged->second : *overlay_.original(*node).bytes;
      if (bytes != *node->content && (!is_mended || is_older_than_change(path, *node, bytes))) {
        unmended.emplace_back(path, bytes);
      }
    }
    for (auto& [path, bytes] : unmended) VC_CHECK(overlay_.write(path, std::move(bytes)));
    return is_mended;
  }

  bool is_older_than_change(const std::string& path, const Overlay::Node& node,
                            std::string_view bytes) {
    if (own_files_.empty()) {
      for (const FollowedFile& followed : reversal_.files) {
        if (followed.now) own_files_.emplace(*followed.now, &followed);
      }
    }
    if (node.origin.empty() || reversal_.kept.edit_at(node.origin) != nullptr) return false;
    if (const auto own = own_files_.find(path); own != own_files_.end()) {
      if (own->second->edit != nullptr) return false;
      const FileInfo& info = *overlay_.original(node).info;
      if (static_cast<std::uint64_t>(info.modified_ns) == own->second->mark->modified_ns)
        return true;
    }
    return reversal_.whereabouts.had_bytes(node.origin, bytes, reversal_.times.since_ns);
  }

  Result<void> write_reverted(Text& text) {
    const std::string& path = *text.followed.now;
    const Edit& edit = *text.followed.edit;
    VC_TRY(const auto mended, reversal_.bytes_at(path));
    const bool is_exact = *text.reverted == edit.before && text.current == edit.after;
    std::string bytes = is_exact ? std::move(*text.reverted)
                                 : with_mending(text.current, *text.reverted, mended.value_or(""));
    if (const std::optional<std::string> origin = overlay_.origin_of(path)) {
      if (bytes == edit.before) {
        reversal_.restored_origins.insert(*origin);
      } else if (bytes != text.current && text.current != edit.after &&
                 !reversal_.advisor.is_same(path, edit.after, text.current)) {
        reversal_.merged_origins.insert(*origin);
      }
      stage_.provenance.note_write(*origin, text.followed.mark->only_respelt);
      // Nothing but a harmless respelling can have been written to a script.
      stage_.scripts.note_write(*origin, text.followed.mark->was_script);
    }
    return overlay_.write(path, std::move(bytes));
  }

  // Obsidian rewrites its settings at will, which must not stand in the way of an undo.
  void revert_settings() {
    for (const auto& [edit, current] : settings_) {
      const auto reverted = revert_edit(edit->before, edit->after, current);
      const auto mended = reversal_.bytes_at(edit->path).value_or(std::nullopt);
      if (!reverted || !mended) continue;
      std::ignore = overlay_.write(edit->path, current == edit->after
                                                   ? *reverted
                                                   : with_mending(current, *reverted, *mended));
    }
  }

  Reversal& reversal_;
  const UndoStage& stage_;
  Overlay& overlay_;
  std::vector<Text> texts_;
  std::vector<std::pair<const Edit*, std::string>> settings_;
  std::unordered_map<std::string, const FollowedFile*> own_files_;
};

using Wordings = std::unordered_set<std::string>;

Wordings wordings_only_in(std::string_view text, std::string_view other) {
  const std::vector<std::string> all = wordings_of(text);
  Wordings only(all.begin(), all.end());
  for (const std::string& wording : wordings_of(other)) only.erase(wording);
  return only;
}

}  // namespace

Result<void> reverse_texts(Reversal& reversal, const std::vector<PathMove>& moves) {
  return TextReversal(reversal).run(moves);
}

Result<void> hold_moved_text(Reversal& reversal) {
  Wordings given_up;
  bool is_unknown_text_given_up = false;
  for (const Step& step : reversal.kept.record().steps) {
    if (step.kind != StepKind::trash && step.kind != StepKind::discard) continue;
    VC_TRY(const bool comes_back, can_bring_back(reversal, step));
    if (comes_back) continue;
    std::optional<std::string_view> text = step.content;
    if (step.kind == StepKind::trash) {
      const auto file = reversal.stage.overlay.baseline().read(step.to, limits::kNoteBytes);
      text = file.error ? std::nullopt : std::optional<std::string_view>(*file.value->bytes);
    }
    given_up.merge(wordings_only_in(text.value_or(""), ""));
    is_unknown_text_given_up = is_unknown_text_given_up || (!text && !reversal.is_retry);
  }
  const auto give_up = [&](const FollowedFile& followed) {
    const Edit* edit = followed.edit;
    if (edit != nullptr) given_up.merge(wordings_only_in(edit->before, edit->after));
  };
  for (FollowedFile& followed : reversal.files) {
    if (followed.edit == nullptr || followed.mark->only_respelt) continue;
    std::optional<std::string> current;
    if (followed.now) {
      VC_TRY(current, reversal.bytes_at(*followed.now));
    }
    followed.is_held = followed.is_held || !current ||
                       !reverted_bytes(reversal, followed, *current, Respelt::revert_or_yield);
    if (followed.is_held) give_up(followed);
  }

  // A file that is held gives up its own earlier text in turn.
  for (bool has_grown = is_unknown_text_given_up || !given_up.empty(); has_grown;) {
    has_grown = false;
    for (FollowedFile& followed : reversal.files) {
      const auto after = reversal.kept.bytes_after(*followed.file, *followed.mark);
      if (followed.is_held || followed.mark->only_respelt || !after) continue;
      const Wordings gained =
          wordings_only_in(*after, followed.edit != nullptr ? followed.edit->before : "");
      followed.is_held = std::ranges::any_of(gained, [&](const std::string& wording) {
        return is_unknown_text_given_up || given_up.contains(wording);
      });
      if (followed.is_held) give_up(followed);
      has_grown = has_grown || followed.is_held;
    }
  }
  return {};
}

}  // namespace vc::vault
