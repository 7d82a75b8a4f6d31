#include "structure/health/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <unordered_set>

#include "base/parallel.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/check/validate.h"
#include "drawing/format/exports.h"
#include "notes/links/resolver.h"
#include "structure/existing.h"
#include "structure/file_sets.h"
#include "structure/health/anchors.h"
#include "structure/health/fault.h"
#include "structure/health/references.h"
#include "structure/rewrite/file_text.h"

namespace vc::structure {
namespace {

constexpr std::size_t kInspectionGrain = 64;

using FileSet = std::unordered_set<const notes::IndexedFile*>;

// A script may be run by its folder's name alone, so nothing shows it to be unused.
bool is_plain_attachment(const notes::IndexedFile& file) {
  return notes::format_of(file.path).references == nullptr;
}

// The files that some other file links to or shows, and the pictures exported from drawings.
FileSet files_in_use(const notes::IndexView& view) {
  const notes::IndexedFiles files = view.files();
  std::vector<notes::IndexedFiles> used(worker_count());
  parallel_for(files.size(), kInspectionGrain, [&](std::size_t item, std::size_t worker) {
    const notes::IndexedFiles linked = view.outgoing(*files[item]);
    used[worker].insert(used[worker].end(), linked.begin(), linked.end());
    for (const std::string_view path : files[item]->named_files()) {
      const notes::IndexedFile* named = view.resolve(files[item]->path, path);
      if (named != nullptr && named != files[item]) used[worker].push_back(named);
    }
    if (!files[item]->is_drawing) return;
    for (const std::string& path : drawing::export_paths(files[item]->path)) {
      if (const notes::IndexedFile* picture = view.find(path)) used[worker].push_back(picture);
    }
  });
  FileSet all(files.size());
  for (const notes::IndexedFiles& part : used) all.insert(part.begin(), part.end());
  return all;
}

class Inspector {
 public:
  Inspector(const vault::VaultReader& reader, const notes::IndexView& view,
            const HealthReport& report, const notes::IndexedFiles& named_by_queries)
      : reader_(reader), view_(view), counts_(report.counts) {
    if (wants(HealthCheck::orphan_note) || wants(HealthCheck::unused_attachment)) {
      in_use_ = files_in_use(view);
      for (const notes::IndexedFile* file : named_by_queries) {
        if (is_plain_attachment(*file)) in_use_.insert(file);
      }
    }
  }

  std::vector<Fault> faults_of(const notes::IndexedFile& file) const {
    std::vector<Fault> faults;
    const auto add_if = [&](bool is_faulty, Fault fault) {
      if (is_faulty && wants(fault.check)) faults.push_back(std::move(fault));
    };
    const std::vector<notes::IndexedLink> links =
        wants_links() ? file.links() : std::vector<notes::IndexedLink>();
    for (std::size_t ordinal = 0; ordinal < links.size(); ++ordinal) {
      const notes::IndexedLink& link = links[ordinal];
      const auto resolution = notes::resolve_link(view_, file.path, link.path);
      const notes::IndexedFile* target = resolution ? view_.find(resolution->path) : nullptr;
      add_if(target == nullptr, {HealthCheck::broken_link, &file, ordinal, link});
      if (target == nullptr) continue;
      add_if(anchors_.is_missing(*target, link.subpath),
             {HealthCheck::broken_subpath, &file, ordinal, link});
      add_if(resolution->ambiguous && is_visibly_ambiguous(file, link),
             {HealthCheck::ambiguous_link, &file, ordinal, link});
    }
    const bool unused = !in_use_.contains(&file);
    add_if(unused && file.type == notes::FileType::note, {HealthCheck::orphan_note, &file});
    add_if(unused && is_plain_attachment(file), {HealthCheck::unused_attachment, &file});
    add_if(file.invalid_frontmatter, {HealthCheck::invalid_frontmatter, &file});
    if (file.is_drawing && wants(HealthCheck::broken_drawing)) {
      std::string problems = drawing_problems(file);
      add_if(!problems.empty(),
             {.check = HealthCheck::broken_drawing, .file = &file, .detail = problems});
    }
    return faults;
  }

 private:
  bool wants(HealthCheck check) const { return counts_.contains(check); }
  bool wants_links() const {
    return wants(HealthCheck::broken_link) || wants(HealthCheck::broken_subpath) ||
           wants(HealthCheck::ambiguous_link);
  }

  bool is_visibly_ambiguous(const notes::IndexedFile& file, const notes::IndexedLink& link) const {
    if (!reader_.gate().restricts_reading()) return true;
    const auto resolution = notes::resolve_link(ReadableNames(view_), file.path, link.path);
    return resolution && resolution->ambiguous;
  }

  // The first fault and how many there are; empty for a sound drawing.
  std::string drawing_problems(const notes::IndexedFile& file) const {
    FileText drawing;
    if (const auto read = drawing.read(reader_, file.path); !read) return read.error().message;
    auto problems = drawing::validate_drawing(view_, file.path, drawing.text());
    if (!problems) return problems.error().message;
    // Links that lead nowhere have a check of their own.
    std::erase_if(*problems, [](const drawing::Problem& problem) {
      return !problem.is_fault() || problem.kind == "broken-link";
    });
    if (problems->empty()) return {};
    return fmt::format("{}, starting with {}: {}", counted(problems->size(), "problem"),
                       problems->front().kind, problems->front().detail);
  }

  const vault::VaultReader& reader_;
  const notes::IndexView& view_;
  const std::map<HealthCheck, std::size_t>& counts_;
  FileSet in_use_;
  AnchorCheck anchors_;
};

}  // namespace

Result<HealthReport> check_vault(const vault::VaultReader& reader, const notes::IndexView& view,
                                 const HealthQuery& query, Progress& progress) {
  VC_TRY(const policy::ListPath folder, reader.gate().for_list(query.folder));
  VC_CHECK(existing_item(reader, folder));
  const notes::IndexedFiles files = files_at(view, folder.relative());
  HealthReport report;
  for (const HealthCheck check : query.checks) report.counts[check] = 0;
  for (std::size_t check = 0; query.checks.empty() && check < kHealthCheckNames.size(); ++check) {
    report.counts[static_cast<HealthCheck>(check)] = 0;
  }

  ReferenceSurvey survey;
  const bool wants_references = report.counts.contains(HealthCheck::broken_reference);
  if (wants_references || report.counts.contains(HealthCheck::unused_attachment)) {
    VC_TRY(survey, survey_references(reader, view, progress));
  }
  const Inspector inspector(reader, view, report, survey.named);
  std::vector<std::vector<Fault>> by_file(files.size());
  std::atomic<std::size_t> done = 0;
  parallel_for(files.size(), kInspectionGrain, [&](std::size_t item, std::size_t /*worker*/) {
    if (progress.cancelled()) return;
    by_file[item] = inspector.faults_of(*files[item]);
    progress.report("Checking", ++done, files.size());
  });
  VC_CHECK(progress.check());

  std::vector<Fault> faults;
  for (std::vector<Fault>& found : by_file) std::ranges::move(found, std::back_inserter(faults));
  std::ranges::stable_sort(faults, {}, &Fault::check);
  for (const Finding& finding : survey.broken) {
    if (!wants_references || !is_within(finding.path, folder.relative())) continue;
    faults.push_back({.check = finding.check, .described = &finding});
  }
  for (const Fault& fault : faults) ++report.counts[fault.check];
  notes::IndexedFiles unread = files;
  std::erase_if(unread,
                [](const notes::IndexedFile* file) { return file->unread == notes::Unread::no; });
  std::vector<std::string> notices;
  if (reader.gate().restricts_reading()) {
    notices.emplace_back(
        "Notes outside the read scope were not checked, and may link to what looks unused.");
  }
  if (!unread.empty()) notices.push_back(unread_notice(unread));
  if (!notices.empty()) report.notice = join(notices, " ");

  const std::size_t begin = std::min(query.offset, faults.size());
  const std::size_t size = std::min(query.limit, faults.size() - begin);
  report.findings = describe_faults(reader, view, std::span(faults).subspan(begin, size));
  if (begin + size < faults.size()) report.next_offset = begin + size;
  return report;
}

}  // namespace vc::structure
