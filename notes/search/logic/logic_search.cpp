#include "notes/search/logic/logic_search.h"

#include <array>
#include <cmath>
#include <mutex>
#include <set>
#include <unordered_map>

#include "base/json.h"
#include "base/text/unicode.h"
#include "notes/index/scan/searchable_text.h"
#include "notes/search/logic/coercion.h"
#include "notes/search/logic/logic.h"
#include "notes/yaml/properties.h"

namespace vc::notes {
namespace {

enum class NoteMember : std::uint8_t {
  path,
  content,
  frontmatter,
  tags,
  stat,
  links,
  backlinks,
  unresolved_links
};

constexpr std::array<std::string_view, 8> kNoteMemberNames{
    "path", "content", "frontmatter", "tags", "stat", "links", "backlinks", "unresolvedLinks"};

Json paths_as_json(const IndexedFiles& files) {
  Json paths = Json::array();
  for (const IndexedFile* file : files) paths.push_back(file->path);
  return paths;
}

// Every file's backlinks, from one pass over all links, made when a rule first asks for any.
class AllBacklinks {
 public:
  explicit AllBacklinks(const IndexView& index) : index_(index) {}

  Json of(const IndexedFile& file) {
    std::call_once(made_, [&] {
      for (const IndexedFile* source : index_.files()) {
        for (const IndexedFile* target : index_.outgoing(*source)) {
          sources_[target].push_back(source);
        }
      }
    });
    const auto found = sources_.find(&file);
    return found == sources_.end() ? Json::array() : paths_as_json(found->second);
  }

 private:
  const IndexView& index_;
  std::once_flag made_;
  std::unordered_map<const IndexedFile*, IndexedFiles> sources_;
};

class NoteAsData {
 public:
  NoteAsData(const Search& search, AllBacklinks& backlinks, const IndexedFile& file)
      : search_(search), backlinks_(backlinks), file_(file) {}

  const Json& member(std::size_t index) {
    if (!members_[index]) members_[index].emplace(make(static_cast<NoteMember>(index)));
    return *members_[index];
  }

 private:
  Json make(NoteMember member) {
    constexpr std::int64_t kNanoseconds = vault::FileInfo::kNanosecondsPerMillisecond;
    switch (member) {
      case NoteMember::path:
        return file_.path;
      case NoteMember::content:
        return to_valid_utf8(text());
      case NoteMember::frontmatter:
        if (file_.properties().empty()) return Json::object();
        return Properties::read(std::string_view(text())).value_or({}).to_json();
      case NoteMember::tags:
        return tags();
      case NoteMember::stat:
        return {{"ctime", file_.created_ns / kNanoseconds},
                {"mtime", file_.modified_ns / kNanoseconds},
                {"size", file_.size}};
      case NoteMember::links:
        return paths_as_json(search_.index.outgoing(file_));
      case NoteMember::backlinks:
        return backlinks_.of(file_);
      case NoteMember::unresolved_links:
        break;
    }
    return unresolved_links();
  }

  const std::string& text() {
    if (!text_ && !read_searchable_text(search_.files, file_, text_.emplace())) text_->clear();
    return *text_;
  }

  Json tags() const {
    Json names = Json::array();
    std::set<std::string> seen;
    for (const IndexedTag& tag : file_.tags()) {
      if (seen.insert(fold_case(tag.name)).second) names.push_back(tag.name);
    }
    return names;
  }

  Json unresolved_links() const {
    Json paths = Json::array();
    std::set<std::string_view> seen;
    for (const IndexedLink& link : file_.links()) {
      if (seen.insert(link.path).second &&
          search_.index.resolve(file_.path, link.path) == nullptr) {
        paths.push_back(link.path);
      }
    }
    return paths;
  }

  const Search& search_;
  AllBacklinks& backlinks_;
  const IndexedFile& file_;
  std::optional<std::string> text_;
  std::array<std::optional<Json>, kNoteMemberNames.size()> members_;
};

bool is_worth_listing(const Json& result) {
  // JSON has no infinity, and would show it as null.
  if (result.is_number_float() && !std::isfinite(result.get<double>())) return false;
  return is_truthy(result) && !(result.is_object() && result.empty());
}

}  // namespace

Result<SearchOutcome> search_by_logic(const Search& search, const Json& rule,
                                      const TakeHit<LogicHit>& take) {
  VC_TRY(const Logic logic, Logic::compile(rule));
  const RegexBudget budget;
  AllBacklinks backlinks(search.index);
  const auto apply_to = [&](const IndexedFile& file) -> Result<Json> {
    NoteAsData note(search, backlinks, file);
    Result<Json> result = logic.apply(
        {kNoteMemberNames, [&](std::size_t index) -> const Json& { return note.member(index); }},
        budget);
    if (!result) return std::move(result).error().with("path", std::string(file.path));
    return result;
  };

  IndexedFiles notes = search.index.files();
  std::erase_if(notes, [](const IndexedFile* file) {
    return file->type != FileType::note || file->excluded;
  });
  // A result may be a whole note, so they are not kept: those of one page are worked out again.
  VC_CHECK(search_in_parallel(search, notes.size(), [&](std::size_t item, std::size_t) {
    const Result<Json> result = apply_to(*notes[item]);
    if (result && !is_worth_listing(*result)) notes[item] = nullptr;
    return result ? Result<void>() : result.error();
  }));
  std::erase(notes, nullptr);

  SearchOutcome outcome{.total = notes.size()};
  for (const IndexedFile* note : notes) {
    if (!search.is_still_to_come(0, note->path)) continue;
    VC_TRY(const Json result, apply_to(*note));
    if (!is_worth_listing(result) || take({note->path, result})) continue;
    if (note != notes.back()) outcome.next = {0, std::string(note->path)};
    break;
  }
  return outcome;
}

}  // namespace vc::notes
