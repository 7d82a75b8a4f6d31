#include "structure/health/fault.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/parallel.h"
#include "base/remedy.h"
#include "base/text/nearest.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/links/resolver.h"
#include "notes/yaml/properties.h"
#include "structure/link_places.h"

namespace vc::structure {
namespace {

// An agent may apply a suggestion unseen, so it is a few typos away, or mostly the same words.
bool is_plausible_name(std::string_view wanted, std::string_view name) {
  constexpr std::size_t kMostTypos = 3;
  const std::string a = fold_case(wanted);
  const std::string b = fold_case(name);
  const bool overlaps = (contains(a, b) || contains(b, a)) &&
                        2 * std::min(a.size(), b.size()) >= std::max(a.size(), b.size());
  return overlaps || edit_distance(a, b, kMostTypos) <= kMostTypos;
}

// Finds the file that a broken link most likely meant, among those of the type that it names.
class NearestFile {
 public:
  explicit NearestFile(const notes::IndexView& view) : view_(view) {
    for (const notes::IndexedFile* file : view.files()) {
      Stems& stems = by_extension_[ascii_lower(extension(file->path))];
      const std::string_view stem = base_name(file->path);
      if (stems.path_of.emplace(stem, file->path).second) stems.all.emplace_back(stem);
    }
  }

  std::string to(std::string_view source, std::string_view link_path) const {
    if (const auto namesake =
            notes::resolve_link(ReadableNames(view_), source, file_name(link_path))) {
      return std::string(namesake->path);
    }
    if (const notes::IndexedFiles aliased = view_.with_alias(link_path); !aliased.empty()) {
      return std::string(aliased.front()->path);
    }
    // What follows a dot, as in "v1.2", is an extension only if some file has it.
    const std::string ending = ascii_lower(extension(link_path));
    if (!ending.empty() && by_extension_.contains(ending)) {
      return among(ending, base_name(link_path));
    }
    return among(std::string(notes::kImpliedExtension), file_name(link_path));
  }

 private:
  struct Stems {
    std::vector<std::string> all;
    std::unordered_map<std::string_view, std::string_view> path_of;
  };

  std::string among(const std::string& ending, std::string_view wanted) const {
    const auto stems = by_extension_.find(ending);
    if (stems == by_extension_.end()) return "";
    for (const std::string& stem : nearest_names(wanted, stems->second.all)) {
      if (is_plausible_name(wanted, stem)) return std::string(stems->second.path_of.at(stem));
    }
    return "";
  }

  const notes::IndexView& view_;
  std::unordered_map<std::string, Stems> by_extension_;
};

std::string nearest_anchor(const notes::IndexedFile& note, std::string_view subpath) {
  std::vector<std::string> anchors;
  std::string_view wanted;
  const auto block = notes::subpath_block_id(subpath);
  if (block) {
    wanted = *block;
    for (const std::string_view id : note.block_ids()) anchors.emplace_back(id);
  } else {
    for (const std::string_view part : notes::subpath_parts(subpath)) wanted = part;
    for (const notes::HeadingName& name : note.headings())
      anchors.push_back(notes::heading_in_link(name.text));
  }
  const std::vector<std::string> nearest = nearest_names(wanted, anchors, 1);
  return nearest.empty() ? "" : (block ? "#^" : "#") + nearest.front();
}

void describe_link_fault(const notes::IndexView& view, const Fault& fault, const LinkPlaces& places,
                         Finding& finding) {
  const std::optional<LinkPlace> place = places.find(fault.ordinal);
  if (place) finding.line = place->line;
  const std::string_view text = place ? place->text : fault.link.path;
  const notes::IndexedFile* target = view.resolve(fault.file->path, fault.link.path);
  if (fault.check == HealthCheck::broken_link) {
    finding.detail = fmt::format("{} leads to no file.", text);
  } else if (fault.check == HealthCheck::broken_subpath) {
    finding.detail = fmt::format("{} names a {} that {} lacks.", text,
                                 notes::subpath_block_id(fault.link.subpath) ? "block" : "heading",
                                 target->path);
    finding.suggestion = nearest_anchor(*target, fault.link.subpath);
  } else {
    finding.detail = fmt::format("{} fits several files, and leads to {}.", text, target->path);
    finding.suggestion = target->path;
  }
}

void describe_frontmatter_fault(const vault::VaultReader& reader, Finding& finding) {
  finding.detail = "The frontmatter is not a YAML mapping.";
  FileText file;
  if (!file.read(reader, finding.path)) return;
  const Result<notes::Properties> properties = notes::Properties::read(file.text());
  if (properties) return;
  finding.detail = properties.error().message;
  if (const auto* line = std::get_if<std::int64_t>(properties.error().detail("line"))) {
    finding.line = static_cast<std::size_t>(*line);
  }
}

void suggest_files(const notes::IndexView& view, std::span<const Fault> faults,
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

std::vector<notes::FileName> ReadableNames::named(std::string_view key) const {
  std::vector<notes::FileName> names = view_.named(key);
  std::erase_if(names,
                [&](const notes::FileName& name) { return view_.find(name.path) == nullptr; });
  return names;
}

std::vector<Finding> describe_faults(const vault::VaultReader& reader, const notes::IndexView& view,
                                     std::span<const Fault> faults) {
  std::vector<Finding> findings;
  std::optional<LinkPlaces> places;
  const notes::IndexedFile* open = nullptr;
  for (const Fault& fault : faults) {
    Finding& finding = findings.emplace_back(
        fault.described != nullptr ? *fault.described
                                   : Finding{fault.check, std::string(fault.file->path)});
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
        finding.remedy = Remedy::repair_drawing;
        break;
      case HealthCheck::broken_reference:
        break;
    }
  }
  suggest_files(view, faults, findings);
  return findings;
}

}  // namespace vc::structure
