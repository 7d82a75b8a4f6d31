#include "src/tools/core/cursor.h"
#include "src/tools/core/remedies.h"
#include "src/tools/structure/structure_tools.h"
#include "structure/health/check.h"
#include "structure/link_graph.h"

namespace vc::tools {
namespace {

Json link_fields(const structure::LinkOccurrence& link) {
  Json fields{{"source", link.source}};
  if (link.target) fields["target"] = *link.target;
  fields["text"] = link.place.text;
  if (!link.subpath.empty()) fields["subpath"] = "#" + link.subpath;
  fields["line"] = link.place.line;
  fields["embed"] = link.embed;
  fields["context"] = link.place.context;
  return fields;
}

Result<Reply> get_links(Call& call, const structure::LinkQuery& query) {
  VC_TRY(const notes::IndexView view, call.index());
  VC_TRY(const structure::LinkListing listing, structure::list_links(call.files(), view, query));
  Json links = Json::array();
  for (const structure::LinkOccurrence& link : listing.links) links.push_back(link_fields(link));
  Json fields{{"path", listing.path}, {"links", std::move(links)}, {"totalCount", listing.total}};
  if (!listing.notice.empty()) fields["notice"] = listing.notice;
  return Reply(std::move(fields));
}

struct CheckVaultArgs {
  std::string folder;
  std::vector<structure::HealthCheck> checks;
  std::size_t limit = structure::HealthQuery().limit;
  std::optional<std::string> cursor;
};

Choices<structure::HealthCheck> health_checks() {
  Choices<structure::HealthCheck> choices;
  for (const std::string_view name : structure::kHealthCheckNames) {
    choices.add(name, static_cast<structure::HealthCheck>(choices.names().size()));
  }
  return choices;
}

Json finding_fields(const structure::Finding& finding) {
  Json fields{{"check", structure::check_name(finding.check)}, {"path", finding.path}};
  if (finding.line) fields["line"] = *finding.line;
  fields["detail"] = finding.detail;
  const std::string suggestion = with_remedy(finding.suggestion, finding.remedy);
  if (!suggestion.empty()) fields["suggestion"] = suggestion;
  return fields;
}

Result<Reply> run_health_checks(Call& call, const CheckVaultArgs& args) {
  VC_TRY(const std::size_t offset, cursor_offset(args.cursor));
  VC_TRY(const notes::IndexView view, call.index());
  const structure::HealthQuery query{args.folder, args.checks, offset, args.limit};
  VC_TRY(const structure::HealthReport report,
         structure::check_vault(call.files(), view, query, call.progress()));

  Json fields{{"counts", Json::object()}, {"findings", Json::array()}};
  for (const auto& [check, count] : report.counts)
    fields["counts"][structure::check_name(check)] = count;
  for (const structure::Finding& finding : report.findings) {
    fields["findings"].push_back(finding_fields(finding));
  }
  if (report.next_offset) fields["nextCursor"] = make_cursor(*report.next_offset);
  if (!report.notice.empty()) fields["notice"] = report.notice;
  return Reply(std::move(fields));
}

}  // namespace

Tool get_links_tool() {
  return define_tool<structure::LinkQuery>({
      .name = "obsidian_get_links",
      .title = "List links and backlinks",
      .summary = "List each link from and to a file, with its line. One without `target` is "
                 "unresolved.",
      .params = {required("path", &structure::LinkQuery::path, "").min_size(1),
                 optional("direction", &structure::LinkQuery::direction, "",
                          {{"both", structure::LinkDirection::both},
                           {"in", structure::LinkDirection::in},
                           {"out", structure::LinkDirection::out}}),
                 optional("depth", &structure::LinkQuery::depth, "Steps to follow.").range(1, 3),
                 optional("limit", &structure::LinkQuery::limit, "").at_least(1)},
      .outputs = {{"path", JsonType::string},
                  {"links", JsonType::array, JsonType::object},
                  {"totalCount", JsonType::integer},
                  {"notice", JsonType::string}},
      .errors = {Errc::note_missing, Errc::path_is_directory},
      .read = get_links,
  });
}

Tool check_vault_tool() {
  return define_tool<CheckVaultArgs>({
      .name = "obsidian_check_vault",
      .title = "Check the vault's health",
      .summary = "Find broken or ambiguous links (with the likely target), notes and attachments "
                 "that nothing links to, bad frontmatter, damaged drawings, and queries or "
                 "settings that name a missing path.",
      .params = {optional("folder", &CheckVaultArgs::folder, ""),
                 optional("checks", &CheckVaultArgs::checks, "Default: all.", health_checks()),
                 optional("limit", &CheckVaultArgs::limit, "").at_least(1),
                 optional("cursor", &CheckVaultArgs::cursor, "")},
      .outputs = {{"counts", JsonType::object},
                  {"findings", JsonType::array, JsonType::object},
                  {"nextCursor", JsonType::string},
                  {"notice", JsonType::string}},
      .errors = {Errc::note_missing},
      .read = run_health_checks,
  });
}

}  // namespace vc::tools
