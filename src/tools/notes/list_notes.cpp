#include <algorithm>

#include "base/limits.h"
#include "base/text/strings.h"
#include "notes/files/listing.h"
#include "src/tools/notes/note_tools.h"

namespace vc::tools {
namespace {

constexpr int kDeepestListing = 20;

struct ListNotesArgs {
  std::string path;
  std::string extension;
  std::string name_regex;
  int depth = 2;
};

Json listed_entries_json(const notes::Listing& listing) {
  Json entries = Json::array();
  for (const notes::ListedPath& entry : listing.entries) {
    Json& fields = entries.emplace_back(
        Json{{"path", entry.path}, {"type", entry.is_folder ? "directory" : "file"}});
    if (entry.truncated) fields["truncated"] = true;
  }
  return entries;
}

Result<Reply> list_notes(Call& call, const ListNotesArgs& args) {
  notes::ListingOptions options{.depth = args.depth};
  Json filters{{"depth", args.depth}};
  if (!args.extension.empty()) {
    options.extension = (args.extension.starts_with('.') ? "" : ".") + ascii_lower(args.extension);
    filters["extension"] = options.extension;
  }
  if (!args.name_regex.empty()) {
    VC_TRY(options.name_regex,
           Regex::compile_guarded(args.name_regex, limits::kNameRegexCharacters));
    filters["nameRegex"] = args.name_regex;
  }
  VC_TRY(const policy::ListPath folder, call.gate().for_list(args.path));
  VC_TRY(const notes::Listing listing, notes::list_tree(call.files(), folder, options));

  const auto folders = std::ranges::count(listing.entries, true, &notes::ListedPath::is_folder);
  const auto total = std::ssize(listing.entries);
  Json result{
      {"path", folder.relative()},
      {"entries", listed_entries_json(listing)},
      {"totals", {{"entries", total}, {"files", total - folders}, {"directories", folders}}},
      {"appliedFilters", std::move(filters)}};
  if (listing.capped) {
    result["excluded"] = {
        {"reason", "entry_cap"},
        {"cap", notes::kMaxListedEntries},
        {"hint", "List a subfolder, lower the depth, or filter by name or extension."}};
  }
  if (total == 0) {
    result["notice"] = options.name_regex
                           ? "Nothing matches. nameRegex also tests folders, and one "
                             "that fails is not entered."
                       : options.extension.empty() ? "The folder is empty."
                                                   : "No file here has that extension.";
  }
  return Reply(std::move(result));
}

}  // namespace

Tool list_notes_tool() {
  return define_tool<ListNotesArgs>({
      .name = "obsidian_list_notes",
      .title = "List files",
      .summary = "List the files and folders under a folder (default: the root), up to 1000.",
      .params = {optional("path", &ListNotesArgs::path, ""),
                 optional("extension", &ListNotesArgs::extension, ""),
                 optional("nameRegex", &ListNotesArgs::name_regex, "Folders must match too."),
                 optional("depth", &ListNotesArgs::depth, "").range(1, kDeepestListing)},
      .outputs = {{"path", JsonType::string},
                  {"entries", JsonType::array, JsonType::object},
                  {"totals", JsonType::object},
                  {"appliedFilters", JsonType::object},
                  {"excluded", JsonType::object},
                  {"notice", JsonType::string}},
      .errors = {Errc::note_missing, Errc::regex_invalid, Errc::regex_unsafe},
      .read = list_notes,
  });
}

}  // namespace vc::tools
