#include "src/tools/core/cursor.h"
#include "src/tools/structure/structure_tools.h"
#include "structure/health/check.h"
#include "structure/link_graph.h"

namespace vc {
namespace {

Json link_fields(const LinkOccurrence& link) {
  Json fields{{"source", link.source}};
  if (link.target) fields["target"] = *link.target;
  fields["text"] = link.place.text;
  if (!link.subpath.empty()) fields["subpath"] = "#" + link.subpath;
  fields["line"] = link.place.line;
  fields["embed"] = link.embed;
  fields["context"] = link.place.context;
  return fields;
}

Result<Reply> get_links(Call& call, const LinkQuery& query) {
  VC_TRY(const IndexView view, call.index());
  VC_TRY(const LinkListing listing, list_links(call.files(), view, query));
  Json links = Json::array();
  for (const LinkOccurrence& link : listing.links) links.push_back(link_fields(link));
  Json fields{{"path", listing.path}, {"links", std::move(links)}, {"totalCount", listing.total}};
  if (!listing.notice.empty()) fields["notice"] = listing.notice;
  return Reply(std::move(fields));
}

struct CheckVaultArgs {
  std::string folder;
  std::vector<HealthCheck> checks;
  std::size_t limit = HealthQuery().limit;
  std::optional<std::string> cursor;
};

Choices<HealthCheck> health_checks() {
  Choices<HealthCheck> choices;
  for (const std::string_view name : kHealthCheckNames) {
    choices.emplace_back(name, static_cast<HealthCheck>(choices.size()));
  }
  return choices;
}

Json finding_fields(const Finding& finding) {
  Json fields{{"check", check_name(finding.check)}, {"path", finding.path}};
  if (finding.line) fields["line"] = *finding.line;
  fields["detail"] = finding.detail;
  if (!finding.suggestion.empty()) fields["suggestion"] = finding.suggestion;
  return fields;
}

Result<Reply> run_health_checks(Call& call, const CheckVaultArgs& args) {
  VC_TRY(const std::size_t offset, cursor_offset(args.cursor));
  VC_TRY(const IndexView view, call.index());
  const HealthQuery query{args.folder, args.checks, offset, args.limit};
  VC_TRY(const HealthReport report, check_vault(call.files(), view, query, call.progress()));

  Json fields{{"counts", Json::object()}, {"findings", Json::array()}};
  for (const auto& [check, count] : report.counts) fields["counts"][check_name(check)] = count;
  for (const Finding& finding : report.findings) {
    fields["findings"].push_back(finding_fields(finding));
  }
  if (report.next_offset) fields["nextCursor"] = make_cursor(*report.next_offset);
  if (!report.notice.empty()) fields["notice"] = report.notice;
  return Reply(std::move(fields));
}

}  // namespace

Tool get_links_tool() {
  return define_tool<LinkQuery>({
      .name = "obsidian_get_links",
      .title = "List links and backlinks",
      .summary = "List each link from and to a file, with its line. One without `target` is "
                 "unresolved.",
      .params = {required("path", &LinkQuery::path, "").min_size(1),
                 optional("direction", &LinkQuery::direction, "",
                          {{"both", LinkDirection::both},
                           {"in", LinkDirection::in},
                           {"out", LinkDirection::out}}),
                 optional("depth", &LinkQuery::depth, "Steps to follow.").range(1, 3),
                 optional("limit", &LinkQuery::limit, "").at_least(1)},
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
                 "that nothing links to, bad frontmatter and damaged drawings.",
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

}  // namespace vc
