#include "base/regex.h"
#include "notes/edit/replace.h"
#include "src/tools/notes/note_tools.h"

namespace vc::tools {
namespace {

struct ReplaceArgs {
  Target target;
  std::vector<notes::Replacement> replacements;
  notes::ReplaceScope scope = notes::ReplaceScope::body;
};

Result<Reply> replace_in_note(WriteCall& call, const ReplaceArgs& args) {
  VC_TRY(const policy::WritePath path, target_for_write(call, args.target));
  VC_CHECK(call.edits(path));
  VC_TRY(const notes::NoteFile file, notes::NoteFile::read(call.files(), path));
  VC_TRY(const std::string_view text, file.editable_text());
  VC_TRY(notes::Replaced replaced,
         in_note(path, notes::replace_in_text(text, args.replacements, args.scope, RegexBudget())));

  Json reports = Json::array();
  std::size_t total = 0;
  for (std::size_t index = 0; index < args.replacements.size(); ++index) {
    const notes::Replacement& entry = args.replacements[index];
    const auto [body, frontmatter] = replaced.counts[index];
    // In another encoding, "no match" for a search beyond ASCII would be a lie.
    VC_CHECK(file.check_can_hold(body + frontmatter > 0 ? entry.replace : entry.search));
    total += body + frontmatter;
    reports.push_back({{"search", entry.search},
                       {"count", body + frontmatter},
                       {"bodyCount", body},
                       {"frontmatterCount", frontmatter}});
  }
  Json fields{{"path", path.relative()},
              {"totalReplacements", total},
              {"perReplacement", std::move(reports)}};
  if (replaced.text == text) return Reply(std::move(fields));
  VC_CHECK(call.transaction().write(path, replaced.text));
  VC_CHECK(report_broken_links(call, path, text, replaced.text, fields));
  return Reply(std::move(fields));
}

}  // namespace

Tool replace_in_note_tool() {
  const Params<notes::Replacement> entry = {
      required("search", &notes::Replacement::search, "").min_size(1),
      required("replace", &notes::Replacement::replace, ""),
      optional("useRegex", &notes::Replacement::use_regex,
               "ECMAScript, no m or s flag; $1 expands."),
      optional("caseSensitive", &notes::Replacement::case_sensitive, ""),
      optional("wholeWord", &notes::Replacement::whole_word, ""),
      optional("flexibleWhitespace", &notes::Replacement::flexible_whitespace, ""),
      optional("replaceAll", &notes::Replacement::replace_all, ""),
      optional("expectCount", &notes::Replacement::expect_count, "Fail on any other count.")};
  return define_tool<ReplaceArgs>({
      .name = "obsidian_replace_in_note",
      .title = "Replace in a note",
      .summary =
          "Search and replace in one note, entry by entry. No match is no error: check the counts.",
      .access = Access::write,
      .one_file = true,
      .params = {target_param(&ReplaceArgs::target),
                 required("replacements", &ReplaceArgs::replacements, "", entry).min_size(1),
                 optional("scope", &ReplaceArgs::scope, "",
                          {{"body", notes::ReplaceScope::body},
                           {"frontmatter", notes::ReplaceScope::frontmatter},
                           {"both", notes::ReplaceScope::both}})},
      .outputs = {{"path", JsonType::string},
                  {"totalReplacements", JsonType::integer},
                  {"perReplacement", JsonType::array, JsonType::object},
                  {"linksBroken", JsonType::integer}},
      .errors = {Errc::note_missing, Errc::regex_invalid, Errc::regex_unsafe, Errc::conflict,
                 Errc::frontmatter_invalid, Errc::not_utf8, Errc::drawing_protected},
      .write = replace_in_note,
  });
}

}  // namespace vc::tools
