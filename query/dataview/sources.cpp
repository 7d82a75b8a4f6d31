#include "query/dataview/sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/segment_cache.h"
#include "notes/links/resolver.h"
#include "policy/names.h"
#include "query/syntax_error.h"

namespace vc::query::dataview {
namespace {

using notes::IndexedFile;
using notes::IndexedFiles;

IndexedFiles only_notes(IndexedFiles files) {
  std::erase_if(files, [](const IndexedFile* file) { return !is_note(file); });
  return files;
}

std::vector<notes::FileId> with_loose_tags(const notes::Segment& segment) {
  std::vector<notes::FileId> ids;
  for (notes::FileId id = 0; id < segment.files().size(); ++id) {
    if (has_loose_tags(segment.files()[id])) ids.push_back(id);
  }
  return ids;
}

// `merge` is one of the set algorithms.
template <typename Merge>
IndexedFiles merged(Merge merge, const IndexedFiles& a, const IndexedFiles& b) {
  IndexedFiles files;
  merge(a, b, std::back_inserter(files), std::ranges::less(), &IndexedFile::path,
        &IndexedFile::path);
  return files;
}

class Selector {
 public:
  Selector(std::string_view text, Evaluator& evaluator, Problems& problems)
      : text_(text),
        evaluator_(evaluator),
        problems_(problems),
        index_(evaluator.context().index) {}

  Result<IndexedFiles> select(const Source& source) {
    VC_CHECK(evaluator_.budget().check());
    switch (source.kind) {
      case SourceKind::tag:
        return tagged(source.text);
      case SourceKind::path: {
        IndexedFiles files = at_path(source.text);
        if (files.empty()) report_near_miss(source.text);
        return files;
      }
      case SourceKind::csv:
        return csv_file(source);
      case SourceKind::negation: {
        VC_TRY(const IndexedFiles left_out, select(source.operands[0]));
        return merged(std::ranges::set_difference, only_notes(index_.files()), left_out);
      }
      case SourceKind::chain:
        return select_chain(source);
      default:
        return linked(source);
    }
  }

 private:
  Result<IndexedFiles> select_chain(const Source& chain) {
    VC_TRY(IndexedFiles files, select(chain.operands[0]));
    for (std::size_t index = 0; index < chain.operators.size(); ++index) {
      VC_TRY(const IndexedFiles next, select(chain.operands[index + 1]));
      files = chain.operators[index] == Operator::both
                  ? merged(std::ranges::set_intersection, files, next)
                  : merged(std::ranges::set_union, files, next);
    }
    return files;
  }

  IndexedFiles tagged(std::string_view tag) const {
    const std::string wanted = fold_case(tag);
    IndexedFiles more;
    // Finding these takes a look at every note, so it is done once.
    static notes::SegmentCache<std::vector<notes::FileId>> loosely_tagged;
    const notes::Snapshot& snapshot = index_.snapshot();
    const auto in_parts = loosely_tagged.of(snapshot, with_loose_tags);
    for (std::size_t number = 0; number < in_parts.size() && !wanted.empty(); ++number) {
      const notes::SnapshotPart& part = snapshot.parts()[number];
      for (const notes::FileId id : *in_parts[number]) {
        const IndexedFile& note = part.segment->files()[id];
        const auto is_wanted = [&](std::string_view name) {
          return is_within(fold_case(name), wanted);
        };
        if (part.is_live(id) && std::ranges::any_of(frontmatter_tags(note), is_wanted)) {
          more.push_back(&note);
        }
      }
    }
    std::ranges::sort(more, {}, &IndexedFile::path);
    return only_notes(merged(std::ranges::set_union, index_.with_tag(tag), more));
  }

  IndexedFiles at_path(const std::string& path) const {
    if (!is_ascii(path)) return at_path_in_any_form(to_nfc(path));
    IndexedFiles files = index_.files_under(path);
    for (const std::string_view ending : {std::string_view(), notes::kImpliedExtension}) {
      const IndexedFile* file = index_.find(path + std::string(ending));
      if (files.empty() && file != nullptr) files = {file};
    }
    return only_notes(std::move(files));
  }

  IndexedFiles at_path_in_any_form(const std::string& path) const {
    IndexedFiles below;
    IndexedFiles itself;
    for (const IndexedFile* file : index_.files()) {
      if (is_ascii(file->path)) continue;
      const std::string composed = to_nfc(file->path);
      if (composed == path || notes::without_implied_extension(composed) == path) {
        itself = {file};
      } else if (is_within(composed, path)) {
        below.push_back(file);
      }
    }
    return only_notes(below.empty() ? std::move(itself) : std::move(below));
  }

  // The plugin shows nothing for a path that is off by its case or its slashes, and no reason.
  void report_near_miss(std::string_view path) {
    std::vector<std::string_view> names;
    const std::string slashed = replace_all(trim(path), "\\", "/");
    std::ranges::copy_if(split(slashed, "/"), std::back_inserter(names),
                         [](std::string_view name) { return !name.empty() && name != "."; });
    if (names.empty()) return;
    const std::string key = policy::name_key(join(names, "/"));
    for (const IndexedFile* file : index_.files()) {
      const bool is_meant =
          is_within(file->key, key) || notes::without_implied_extension(file->key) == key;
      if (!is_meant || !is_note(file)) continue;
      std::vector<std::string_view> meant = split(file->path, "/");
      meant.resize(names.size());
      problems_.add(fmt::format("{} selects nothing: a path must be exact. Did you mean {}?",
                                quote(path), quote(join(meant, "/"))));
      return;
    }
  }

  Result<IndexedFiles> csv_file(const Source& source) const {
    if (contains(source.text, "://")) {
      return Error(Errc::query_unsupported, "A query cannot fetch a CSV file from a URL.",
                   "Save the file in the vault, and give its path.");
    }
    const IndexedFile* file = index_.resolve(evaluator_.own_path(), source.text);
    if (file != nullptr && !is_note(file)) return IndexedFiles{file};
    return syntax_error(text_, source.range.begin,
                        fmt::format("There is no CSV file {}.", quote(source.text)),
                        "Give its path from the root of the vault, with its extension.");
  }

  Result<IndexedFiles> linked(const Source& source) {
    const std::string path = parse_wikilink(source.text, {}).value_or(Link()).path;
    if (path.empty() && evaluator_.own_path().empty()) {
      return syntax_error(text_, source.range.begin, "[[]] is the query's note, and it has none.",
                          "Give that note as `this`, or name it in the link.");
    }
    const IndexedFile* target = index_.resolve(evaluator_.own_path(), path);
    if (source.kind == SourceKind::incoming) {
      return target == nullptr ? awaiting(path) : evaluator_.pages().linking_to(*target);
    }
    if (target != nullptr) return only_notes(index_.outgoing(*target));
    return syntax_error(text_, source.range.begin, fmt::format("There is no note {}.", quote(path)),
                        "outgoing() needs a note that exists.");
  }

  // The notes with this link, which leads nowhere yet.
  IndexedFiles awaiting(std::string_view path) const {
    const auto key = [](std::string_view link) {
      return fold_case(notes::without_implied_extension(link));
    };
    const std::string wanted = key(path);
    IndexedFiles sources = only_notes(index_.linking_to_name(path));
    std::erase_if(sources, [&](const IndexedFile* source) {
      return std::ranges::none_of(source->links(), [&](const notes::IndexedLink& link) {
        return key(link.path) == wanted;
      });
    });
    return sources;
  }

  std::string_view text_;
  Evaluator& evaluator_;
  Problems& problems_;
  const notes::IndexView& index_;
};

}  // namespace

Result<IndexedFiles> select_files(const std::optional<Source>& source, std::string_view text,
                                  Evaluator& evaluator, Problems& problems) {
  if (!source) return only_notes(evaluator.context().index.files());
  return Selector(text, evaluator, problems).select(*source);
}

}  // namespace vc::query::dataview
