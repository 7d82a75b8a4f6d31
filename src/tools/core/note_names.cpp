#include "src/tools/core/note_names.h"

#include <algorithm>

#include "base/json.h"
#include "base/remedy.h"
#include "base/text/nearest.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/files/lookup.h"
#include "notes/parse/note.h"

namespace vc::tools {
namespace {

using FoundPath = Result<std::optional<std::string>>;

FoundPath only_file_called(const Call& call, const std::string& name) {
  VC_TRY(const notes::IndexView view, call.index());
  std::vector<std::string> matches = notes::files_called(view, name);
  if (matches.empty()) return std::nullopt;
  if (matches.size() == 1) return std::move(matches[0]);
  matches.resize(std::min(matches.size(), limits::kListedEntries));
  const auto shown = static_cast<std::ptrdiff_t>(std::min<std::size_t>(matches.size(), 5));
  std::string message = "Several files are called " + quote(name) + "." +
                        did_you_mean({matches.begin(), matches.begin() + shown});
  return Error(Errc::ambiguous_path, std::move(message),
               "Repeat the call with one of them, exactly.")
      .with("path", name)
      .with("matches", std::move(matches));
}

FoundPath path_of_wikilink(const Call& call, std::string_view given, const notes::Link& link) {
  // Dropping it would turn a call about one section into one about the whole note.
  if (!link.subpath.empty()) {
    return Error(Errc::invalid_arguments, quote(given) + " names a part of a note.",
                 "Name the note alone, and give the heading or block as `section`.");
  }
  VC_TRY(const std::string name, policy::clean_path(link.path.of(given)));
  VC_TRY(std::optional<std::string> path, only_file_called(call, name));
  if (path) return path;
  return Error(Errc::note_missing, "No file is called " + quote(name) + ".", Remedy::find_file,
               "A new note needs its path, such as \"Folder/Name.md\".")
      .with("path", name);
}

FoundPath path_of_short_name(const Call& call, std::string_view given) {
  const auto name = policy::clean_path(given);
  if (!name || name->empty()) return std::nullopt;
  const auto is_there = [&](const std::string& path) {
    const auto admitted = call.gate().for_list(path);
    return admitted && call.files().stat(*admitted).value_or(std::nullopt).has_value();
  };
  if (is_there(*name)) return std::nullopt;
  // Most calls are spared the wait for the index.
  if (is_there(*name + ".md")) return *name + ".md";
  if (!extension(*name).empty() && !call.gate().for_read(*name)) return std::nullopt;
  return only_file_called(call, *name);
}

// Nothing if `given` is to be taken as it is.
FoundPath path_meant(const Call& call, const Json& given, bool takes_short_names) {
  if (!given.is_string()) return std::nullopt;
  const std::string_view text = trim(given.get_ref<const std::string&>());
  const std::vector<notes::Link> links = notes::scan_inline_links(text);
  if (links.size() == 1 && links[0].form == notes::LinkForm::wikilink &&
      links[0].range.size() == text.size()) {
    return path_of_wikilink(call, text, links[0]);
  }
  if (!takes_short_names) return std::nullopt;
  return path_of_short_name(call, given.get_ref<const std::string&>());
}

// The arguments with exact paths, or null if they have them already.
Result<Json> with_exact_paths(const Call& call, const Json& arguments, bool reads) {
  Json changed;
  for (const std::string key : {"target", "path", "source", "destination", "note", "like"}) {
    const Json& value = member(arguments, key);
    VC_TRY(const auto path,
           path_meant(call, value.is_object() ? member(value, "path") : value,
                      reads && (key == "target" || key == "path" || key == "like")));
    if (!path) continue;
    if (changed.is_null()) changed = arguments;
    (value.is_object() ? changed[key]["path"] : changed[key]) = *path;
  }
  return changed;
}

template <typename Handler>
void wrap_handler(Handler& handler, bool only_reads, bool needs_note) {
  if (!handler) return;
  handler = [inner = std::move(handler), only_reads, needs_note](
                auto& call, const Json& arguments) -> Result<Reply> {
    const std::string_view operation = string_member(arguments, "operation");
    const bool reads = only_reads || operation == "get" || operation == "list";
    VC_TRY(const Json changed, with_exact_paths(call, arguments, reads && needs_note));
    return inner(call, changed.is_null() ? arguments : changed);
  };
}

}  // namespace

void accept_note_names(Tool& tool) {
  // The history is asked about files that are gone, and drawings have short names of their own.
  const auto can_fail_with = [&](Errc code) { return std::ranges::count(tool.errors, code) > 0; };
  const bool needs_note =
      can_fail_with(Errc::note_missing) && !can_fail_with(Errc::drawing_invalid);
  wrap_handler(tool.read, tool.access == Access::read, needs_note);
  wrap_handler(tool.write, false, needs_note);
}

}  // namespace vc::tools
