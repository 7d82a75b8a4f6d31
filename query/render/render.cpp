#include "query/render/render.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "base/limits.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/files/note_file.h"
#include "notes/formats/formats.h"
#include "notes/parse/code_body.h"
#include "query/dataview/inline_query.h"
#include "query/dataview/run.h"
#include "query/render/excerpt.h"
#include "query/render/layout.h"
#include "query/run.h"
#include "vault/reader.h"

namespace vc::query {
namespace {

constexpr std::size_t kShownRows = 50;
constexpr std::size_t kMostAddedBytes = 4 * limits::kMiB;
constexpr std::size_t kLongestPart = 2 * kMostAddedBytes;  // an embed may hold all that was added
constexpr std::size_t kMostLoadedBytes = 64 * limits::kMiB;
constexpr std::size_t kMostRemarks = 10;
constexpr std::size_t kRemarkCharacters = 300;

// A file's text with its map. It does not move, since the map points into the text.
struct Document {
  Document(std::string_view own_path, std::string_view content)
      : path(own_path), text(content), note(notes::Note::scan(text)) {}

  std::string_view path;
  std::string text;
  notes::Note note;
};

std::string_view without_blank_ends(std::string_view text) {
  text = trim_end(text);
  const std::size_t first = text.size() - trim_start(text).size();
  return text.substr(text.substr(0, first).find_last_of("\r\n") + 1);
}

std::string result_markdown(const Table& table) {
  std::string text = table.rows.empty() ? "" : to_markdown(table) + "\n";
  std::string count = counted(table.total, "result");
  if (table.rows.size() < table.total) {
    count = fmt::format("The first {} of {}", table.rows.size(), count);
  }
  for (const Summary& summary : table.summaries) {
    if (summary.group) continue;
    const auto column = std::ranges::find(table.columns, summary.column, &Column::id);
    count += fmt::format("; {} of {}: {}", summary.name,
                         column == table.columns.end() ? summary.column : column->name,
                         table.text(summary.value));
  }
  return text + "(" + count + ")";
}

// Those that lie in `range`; `parts` are in the order of the note.
template <typename Part>
std::span<const Part> parts_in(std::span<const Part> parts, Range range) {
  const auto before = [&](std::size_t at) {
    return std::ranges::partition_point(parts,
                                        [&](const Part& part) { return part.range.begin < at; });
  };
  return {before(range.begin), before(range.end)};
}

bool is_in_comment(const notes::Note& note, Range place) {
  const auto comment = std::ranges::partition_point(
      note.comment_blocks(), [&](Range earlier) { return earlier.end <= place.begin; });
  return comment != note.comment_blocks().end() && comment->contains(place.begin);
}

class Renderer {
 public:
  explicit Renderer(const RenderSetting& setting)
      : setting_(setting), inline_queries_(setting.reader.settings()) {}

  Rendered render(std::string_view path, std::string_view text) && {
    const Document document(path, text);
    root_ = &document;
    const Range whole{0, text.size()};
    std::string shown;
    if (notes::file_type(path) == notes::FileType::base) {
      const Spot spot{&document, whole};
      shown =
          kept(spot, shown_query(spot, {Language::base, document.text})).value_or(document.text);
    } else {
      shown = notes::is_note_path(path) ? expanded(document, {whole}) : document.text;
    }
    if (unlisted_ > 0) remarks_.push_back(fmt::format("And {} more.", unlisted_));
    return {std::move(shown), join(remarks_, " ")};
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Spot {
    const Document* document;
    Range range;
  };

  std::string expanded(const Document& document, const Excerpt& excerpt) {
    const notes::Note& note = document.note;
    const Range range = excerpt.range;
    std::map<std::size_t, Splice> changes;
    const auto replace = [&](Range place, bool is_block, auto show) {
      const bool is_shown = range.contains(place) && place.begin < note.prose_end();
      if (!is_shown || is_in_comment(note, place) || !can_go_on()) return;
      const Spot spot{&document, place};
      const std::optional<std::string> content = kept(spot, show(spot));
      if (!content) return;
      std::string text = is_block ? fitted(note, place, *content, kLongestPart)
                                  : fitted_inline(note, place, *content);
      if (text.size() > kLongestPart) {
        return remark(spot, "stays as written, since its text is too long.");
      }
      added_ += text.size();
      changes[place.begin] = {place, std::move(text)};
    };
    for (const notes::CodeBlock& block : parts_in(note.code_blocks(), range)) {
      const auto language = language_named(notes::code_language(note, block));
      if (!language) continue;
      replace(block.range, true, [&](const Spot& spot) {
        return shown_query(spot, {*language, notes::CodeBody(note, block).text(),
                                  note.line_of(block.range.begin) + 1});
      });
    }
    for (const notes::CodeSpan& span : parts_in(note.code_spans(), range)) {
      replace(span.range, false,
              [&](const Spot& spot) { return shown_span(spot, note.text(span.content)); });
    }
    for (const notes::Link& link : parts_in(note.links(), range)) {
      if (!link.embed || link.form == notes::LinkForm::html) continue;
      replace(link.range, true, [&](const Spot& spot) { return shown_embed(spot, link); });
    }
    if (!excerpt.block_id.empty()) changes[excerpt.block_id.begin] = {excerpt.block_id, ""};

    std::string text;
    std::size_t copied = range.begin;
    for (const auto& [begin, change] : changes) {
      if (begin < copied) continue;  // within the text of an embed
      text.append(note.text({copied, begin})) += change.text;
      copied = change.range.end;
    }
    text += note.text({copied, range.end});
    return text;
  }

  bool can_go_on() {
    const bool is_full = added_ > kMostAddedBytes;
    if (!has_stopped_ && (is_full || Clock::now() > deadline_ || setting_.progress.cancelled())) {
      has_stopped_ = true;
      remarks_.emplace_back(is_full ? "The rest stays as written, since the text grew too long."
                                    : "The rest stays as written, since time ran out.");
    }
    return !has_stopped_;
  }

  // Empty for what is not meant to be replaced, such as plain code or a picture.
  using Shown = Result<std::optional<std::string>>;

  std::optional<std::string> kept(const Spot& spot, Shown shown) {
    if (shown) return *std::move(shown);
    remark(spot, "stays as written. " + shown.error().message);
    return std::nullopt;
  }

  void remark(const Spot& spot, std::string_view words) {
    const Document& document = *spot.document;
    const std::string_view written = document.note.text(spot.range);
    std::string text =
        fmt::format("{} on line {}{} {}", quote(written.substr(0, written.find_first_of("\r\n"))),
                    document.note.line_of(spot.range.begin),
                    &document == root_ ? "" : " of " + quote(document.path),
                    first_characters(words, kRemarkCharacters));
    if (std::ranges::find(remarks_, text) != remarks_.end()) return;
    if (remarks_.size() < kMostRemarks) return remarks_.push_back(std::move(text));
    ++unlisted_;
  }

  // Each query has a budget of its own, so that one which fills its memory stops no other.
  Budget new_budget() const {
    return Budget(setting_.progress,
                  std::chrono::duration_cast<std::chrono::milliseconds>(deadline_ - Clock::now()));
  }

  Context context_at(const Spot& spot, Budget& budget, std::string_view view = {}) const {
    return {setting_.index,
            setting_.reader,
            budget,
            setting_.now_ms,
            setting_.index.find(spot.document->path),
            view,
            {.limit = kShownRows}};
  }

  Shown shown_query(const Spot& spot, const Query& query, std::string_view view = {}) {
    Budget budget = new_budget();
    VC_TRY(const Table table, run(query, context_at(spot, budget, view)));
    for (const Problems::Entry& problem : table.problems.entries()) {
      if (!told_problems_.insert(problem.detail).second) continue;
      remark(spot, fmt::format("had {}: {}", counted(problem.count, "problem"), problem.detail));
    }
    return result_markdown(table);
  }

  Shown shown_span(const Spot& spot, std::string_view code) {
    if (inline_queries_.is_script(code)) {
      return Error(Errc::query_unsupported, "It is JavaScript, which is never run.", "");
    }
    const std::optional<std::string_view> expression = inline_queries_.expression_in(code);
    if (!expression) return std::nullopt;
    Budget budget = new_budget();
    const bool in_table =
        contains(*expression, "\\|") && is_in_table(spot.document->note, spot.range);
    VC_TRY(std::string text,
           dataview::run_inline(in_table ? replace_all(*expression, "\\|", "|") : *expression,
                                context_at(spot, budget)));
    return text;
  }

  Shown shown_embed(const Spot& spot, const notes::Link& link) {
    const Document& host = *spot.document;
    const notes::IndexedFile* file =
        setting_.index.resolve(host.path, notes::link_path(host.text, link));
    if (file == nullptr) return Error(Errc::note_missing, "There is no such file.", "");
    const std::string subpath = notes::link_subpath(host.text, link);
    const bool is_base = file->type == notes::FileType::base;
    if (!is_base && (file->type != notes::FileType::note || file->is_drawing)) return std::nullopt;
    VC_TRY(const Document* document, loaded(*file));
    if (is_base) return shown_query(spot, {Language::base, document->text}, subpath);

    const std::optional<Excerpt> excerpt = excerpt_of(document->note, subpath);
    if (!excerpt) return Error(Errc::section_missing, "There is no such heading or block.", "");
    const auto is_met_again = [&](const Spot& embed) {
      return embed.document == document && excerpt->range.contains(embed.range);
    };
    if (is_met_again(spot) || std::ranges::any_of(open_embeds_, is_met_again)) {
      return Error(Errc::limit_exceeded, "It embeds itself, in a cycle.", "");
    }
    if (open_embeds_.size() == limits::kEmbedDepth) {
      return limit_error("The depth of embeds", std::to_string(limits::kEmbedDepth), "");
    }
    const std::size_t added_before = added_;
    open_embeds_.push_back(spot);
    const std::string text = expanded(*document, *excerpt);
    open_embeds_.pop_back();
    added_ = added_before;  // the caller counts all of it
    return std::string(
        without_blank_ends(without_margin(document->note, excerpt->range.begin, text)));
  }

  Result<const Document*> loaded(const notes::IndexedFile& file) {
    if (file.path == root_->path) return root_;
    if (const auto known = documents_.find(file.path); known != documents_.end()) {
      return known->second.get();
    }
    if (loaded_bytes_ > kMostLoadedBytes) return limit_error("The embedded text", "64 MiB", "");
    VC_TRY(const policy::ReadPath path, setting_.reader.gate().known_for_read(file.path));
    VC_TRY(const notes::NoteFile read, notes::NoteFile::read(setting_.reader, path));
    VC_TRY(const std::string_view text, read.readable_text());
    loaded_bytes_ += text.size();
    return (documents_[file.path] = std::make_unique<Document>(file.path, text)).get();
  }

  const RenderSetting& setting_;
  dataview::InlineQueries inline_queries_;
  Clock::time_point deadline_ = Clock::now() + limits::kQueryTime;

  const Document* root_ = nullptr;
  std::map<std::string_view, std::unique_ptr<Document>> documents_;
  std::size_t loaded_bytes_ = 0;
  std::vector<Spot> open_embeds_;

  std::size_t added_ = 0;
  bool has_stopped_ = false;
  std::vector<std::string> remarks_;
  std::set<std::string> told_problems_;
  std::size_t unlisted_ = 0;
};

}  // namespace

Result<Rendered> render(std::string_view path, std::string_view text,
                        const RenderSetting& setting) {
  Rendered rendered = Renderer(setting).render(path, text);
  VC_CHECK(setting.progress.check());
  return rendered;
}

}  // namespace vc::query
