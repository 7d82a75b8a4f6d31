#include "structure/health/fault.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/parallel.h"
#include "base/text/nearest.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/links/resolver.h"
#include "notes/yaml/properties.h"
#include "structure/link_places.h"

namespace vc {
namespace {

// A file's name as a link would write it.
std::string_view linked_name(std::string_view path) {
  return is_markdown_path(path) ? base_name(path) : file_name(path);
}

// Finds the file that a broken link most likely meant.
class NearestFile {
 public:
  explicit NearestFile(const IndexView& view) : view_(view) {
    for (const IndexedFile* file : view.files()) {
      const std::string_view name = linked_name(file->path);
      if (path_of_.emplace(name, file->path).second) names_.emplace_back(name);
    }
  }

  std::string to(std::string_view source, std::string_view link_path) const {
    if (const auto namesake = resolve_link(ReadableNames(view_), source, file_name(link_path))) {
      return std::string(namesake->path);
    }
    if (const IndexedFiles aliased = view_.with_alias(link_path); !aliased.empty()) {
      return std::string(aliased.front()->path);
    }
    const std::vector<std::string> nearest = nearest_names(linked_name(link_path), names_, 1);
    return nearest.empty() ? "" : std::string(path_of_.at(nearest.front()));
  }

 private:
  const IndexView& view_;
  std::vector<std::string> names_;
  std::unordered_map<std::string_view, std::string_view> path_of_;
};

std::string nearest_anchor(const IndexedFile& note, std::string_view subpath) {
  std::vector<std::string> anchors;
  std::string_view wanted;
  const auto block = subpath_block_id(subpath);
  if (block) {
    wanted = *block;
    for (const std::string_view id : note.block_ids()) anchors.emplace_back(id);
  } else {
    for (const std::string_view part : subpath_parts(subpath)) wanted = part;
    for (const HeadingName& name : note.headings()) anchors.push_back(heading_in_link(name.text));
  }
  const std::vector<std::string> nearest = nearest_names(wanted, anchors, 1);
  return nearest.empty() ? "" : (block ? "#^" : "#") + nearest.front();
}

void describe_link_fault(const IndexView& view, const Fault& fault, const LinkPlaces& places,
                         Finding& finding) {
  const std::optional<LinkPlace> place = places.find(fault.ordinal);
  if (place) finding.line = place->line;
  const std::string_view text = place ? place->text : fault.link.path;
  const IndexedFile* target = view.resolve(fault.file->path, fault.link.path);
  if (fault.check == HealthCheck::broken_link) {
    finding.detail = fmt::format("{} leads to no file.", text);
  } else if (fault.check == HealthCheck::broken_subpath) {
    finding.detail =
        fmt::format("{} names a {} that {} lacks.", text,
                    subpath_block_id(fault.link.subpath) ? "block" : "heading", target->path);
    finding.suggestion = nearest_anchor(*target, fault.link.subpath);
  } else {
    finding.detail = fmt::format("{} fits several files, and leads to {}.", text, target->path);
    finding.suggestion = target->path;
  }
}

void describe_frontmatter_fault(const VaultReader& reader, Finding& finding) {
  finding.detail = "The frontmatter is not a YAML mapping.";
  FileText file;
  if (!file.read(reader, finding.path)) return;
  const Result<Properties> properties = Properties::read(file.text());
  if (properties) return;
  finding.detail = properties.error().message;
  if (const auto* line = std::get_if<std::int64_t>(properties.error().detail("line"))) {
    finding.line = static_cast<std::size_t>(*line);
  }
}

void suggest_files(const IndexView& view, std::span<const Fault> faults,
                   std::vector<Finding>& findings) {
  const auto is_broken = [](const Fault& fault) { return fault.check == HealthCheck::broken_link; };
  if (std::ranges::none_of(faults, is_broken)) return;
  const NearestFile nearest(view);
  parallel_for(faults.size(), 1, [&](std::size_t item, std::size_t /*worker*/) {
    if (!is_broken(faults[item])) return;
    findings[item].suggestion = nearest.to(faults[item].file->path, faults[item].link.path);
  });
}

}  // namespace

std::vector<FileName> ReadableNames::named(std::string_view name_key) const {
  std::vector<FileName> names = view_.named(name_key);
  std::erase_if(names, [&](const FileName& name) { return view_.find(name.path) == nullptr; });
  return names;
}

std::vector<Finding> describe_faults(const VaultReader& reader, const IndexView& view,
                                     std::span<const Fault> faults) {
  std::vector<Finding> findings;
  std::optional<LinkPlaces> places;
  const IndexedFile* open = nullptr;
  for (const Fault& fault : faults) {
    Finding& finding = findings.emplace_back(Finding{fault.check, std::string(fault.file->path)});
    switch (fault.check) {
      case HealthCheck::broken_link:
      case HealthCheck::broken_subpath:
      case HealthCheck::ambiguous_link:
        if (std::exchange(open, fault.file) != fault.file) places.emplace(reader, *fault.file);
        describe_link_fault(view, fault, *places, finding);
        break;
      case HealthCheck::orphan_note:
        finding.detail = "No other file links to this note.";
        break;
      case HealthCheck::unused_attachment:
        finding.detail = "No file links to or embeds this attachment.";
        break;
      case HealthCheck::invalid_frontmatter:
        describe_frontmatter_fault(reader, finding);
        break;
      case HealthCheck::broken_drawing:
        finding.detail = fault.detail;
        finding.suggestion = "obsidian_validate_drawing lists them, and can repair most.";
        break;
    }
  }
  suggest_files(view, faults, findings);
  return findings;
}

}  // namespace vc
