#include "structure/health/references.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "base/json.h"
#include "base/parallel.h"
#include "base/text/decode.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/links/resolver.h"
#include "notes/parse/note.h"
#include "policy/names.h"
#include "structure/references/languages.h"
#include "structure/references/path_text.h"
#include "structure/references/settings_files.h"
#include "structure/rewrite/file_text.h"
#include "vault/settings.h"

namespace vc::structure {
namespace {

constexpr std::size_t kSurveyGrain = 16;

class Surveyor {
 public:
  Surveyor(const vault::VaultReader& reader, const notes::IndexView& view)
      : reader_(reader), view_(view), files_(view.files()) {
    std::unordered_set<std::string_view> seen;
    for (const notes::IndexedFile* file : files_) {
      for (std::string_view folder = parent_folder(file->path);
           !folder.empty() && seen.insert(folder).second; folder = parent_folder(folder)) {
        folders_.emplace(policy::name_key(folder), folder);
      }
    }
  }

  void survey(ReferenceSurvey& found, std::string_view path, std::string_view text,
              const notes::References& references, bool reports_broken) const {
    std::optional<notes::Note> lines;
    for (const notes::Reference& reference : references) {
      if (reference.is_link || reference.named == notes::Named::tag ||
          reference.named == notes::Named::property) {
        continue;
      }
      add_named_files(found.named, path, reference);
      if (!reports_broken || !is_broken(path, reference)) continue;
      if (!lines) lines = notes::Note::scan(text);
      const bool is_folder = reference.named == notes::Named::folder;
      found.broken.push_back({HealthCheck::broken_reference, std::string(path),
                              lines->line_of(reference.place().begin),
                              fmt::format("{} names no {}.", quote(reference.name),
                                          is_folder ? "folder" : "file or folder")});
    }
  }

 private:
  void add_named_files(notes::IndexedFiles& named, std::string_view source,
                       const notes::Reference& reference) const {
    // Any string or link in a script may be a path.
    const bool is_script = reference.named == notes::Named::anything;
    const std::string_view text = reference.name;
    for (std::size_t begin = 0; begin < text.size();) {
      const std::size_t end =
          is_script ? std::min(text.find_first_of("\"'`[]|#", begin), text.size()) : text.size();
      const std::string_view path = text.substr(begin, end - begin);
      if (contains(path, ".")) {
        const notes::IndexedFile* file = view_.resolve(source, path);
        // An absolute path, as in a URL, is known by its last part.
        if (file == nullptr && is_script) file = view_.resolve(source, file_name(path));
        if (file != nullptr) named.push_back(file);
      }
      begin = end + 1;
    }
  }

  bool is_broken(std::string_view source, const notes::Reference& reference) const {
    const std::string_view path = without_outer_slashes(reference.name).of(reference.name);
    // A picture or URL is no query, and a path with a placeholder is filled in later.
    if (reference.match == notes::Match::uncertain || reference.named == notes::Named::file_name ||
        reference.is_literal || path.empty() || contains(path, "{{") || contains(path, "<%")) {
      return false;
    }
    const policy::PathGate& gate = reader_.gate();
    if (reference.named == notes::Named::link) {
      // A setting's text is shown only where it is known to lie within the read scope.
      if (gate.restricts_reading() && view_.find(source) == nullptr) return false;
      // A query may well ask for the notes that link to one not yet written.
      return view_.resolve(source, reference.name) == nullptr &&
             view_.linking_to_name(path).empty();
    }
    // Whether a path outside the read scope exists is not ours to tell.
    if (gate.restricts_reading() &&
        (reference.match != notes::Match::whole || !gate.can_read(path) ||
         !gate.can_read(std::string(path).append(notes::kImpliedExtension)))) {
      return false;
    }
    if (reference.match != notes::Match::whole) {
      const PartTest test(reference, reference.name);
      return !is_folder(reference, path) && std::ranges::none_of(files_, [&](const auto* file) {
        return test.holds_for(file->path, file->key);
      });
    }
    return !(reference.named != notes::Named::file && is_folder(reference, path)) &&
           !(reference.named != notes::Named::folder && is_file(reference, path));
  }

  bool is_file(const notes::Reference& reference, std::string_view path) const {
    const notes::IndexedFile* file = view_.resolve("", reference.link_path());
    return file != nullptr &&
           (is_same_name(reference, path, file->path) ||
            is_same_name(reference, path, notes::without_implied_extension(file->path)));
  }

  bool is_folder(const notes::Reference& reference, std::string_view path) const {
    const auto [first, last] = folders_.equal_range(policy::name_key(path));
    if (first != last) {
      return std::any_of(first, last, [&](const auto& folder) {
        return is_same_name(reference, path, folder.second);
      });
    }
    // The index knows no empty folder, and none whose name starts with a dot.
    const auto listed = reader_.gate().for_list(path);
    if (!listed) return true;
    const auto info = reader_.stat(*listed);
    return !info || (info->has_value() && (*info)->is_folder());
  }

  const vault::VaultReader& reader_;
  const notes::IndexView& view_;
  notes::IndexedFiles files_;
  std::unordered_multimap<std::string, std::string_view> folders_;  // by name_key
};

// Such a file counts as missing, so a daily note, say, would land in another folder.
void survey_syntax(ReferenceSurvey& found, const std::string& path, std::string_view json) {
  const Result<Json> parsed = parse_json(json);
  if (parsed) return;
  const std::optional<DecodedText> decoded = decode_text(json);
  found.broken.push_back(
      {HealthCheck::broken_reference, path, std::nullopt,
       fmt::format("These settings cannot be read, so the defaults apply. {}",
                   decoded ? "The file is not saved as UTF-8." : parsed.error().message)});
}

void survey_settings(ReferenceSurvey& found, const Surveyor& surveyor,
                     const vault::Settings& settings, const notes::IndexView& view) {
  const std::string folder = settings.folder();
  const std::vector<std::string> enabled = settings.enabled_plugins();
  for (const SettingsFile& file : settings_files(settings)) {
    const std::optional<std::string> json = settings.text(file.name);
    if (!json || file.is_history) continue;
    const std::string path = join_path(folder, file.name);
    const bool is_in_use = file.plugin.empty() || std::ranges::count(enabled, file.plugin) > 0;
    if (is_in_use && file.may_be_rewritten()) survey_syntax(found, path, *json);
    const bool is_off = !file.plugin.empty() && settings.plugin(file.plugin).is_null();
    surveyor.survey(found, path, *json, file.references(*json, view),
                    file.may_be_rewritten() && !is_off);
  }
}

}  // namespace

Result<ReferenceSurvey> survey_references(const vault::VaultReader& reader,
                                          const notes::IndexView& view, Progress& progress) {
  const Surveyor surveyor(reader, view);
  const notes::IndexedFiles files = view.with_queries();
  std::vector<ReferenceSurvey> parts(worker_count());
  parallel_for(files.size(), kSurveyGrain, [&](std::size_t item, std::size_t worker) {
    FileText file;
    const std::string_view path = files[item]->path;
    if (progress.cancelled() || !file.read(reader, path)) return;
    surveyor.survey(parts[worker], path, file.text(),
                    notes::references_in(path, file.text(), full_reading()), true);
  });
  VC_CHECK(progress.check());

  ReferenceSurvey all;
  survey_settings(all, surveyor, reader.settings(), view);
  for (ReferenceSurvey& part : parts) {
    std::ranges::move(part.broken, std::back_inserter(all.broken));
    all.named.insert(all.named.end(), part.named.begin(), part.named.end());
  }
  std::ranges::sort(all.broken, {}, [](const Finding& finding) {
    return std::tie(finding.path, finding.line, finding.detail);
  });
  return all;
}

}  // namespace vc::structure
