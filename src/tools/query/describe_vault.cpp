#include <algorithm>
#include <array>
#include <span>

#include "base/remedy.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "drawing/files/plugin_settings.h"
#include "notes/periodic/vault_locale.h"
#include "query/bases/run.h"
#include "query/overview.h"
#include "query/table.h"
#include "src/tools/query/query_tools.h"

namespace vc::tools {
namespace {

constexpr std::size_t kDescriptionBytes = 7800;
constexpr std::size_t kLongList = 40;
constexpr std::size_t kShortList = 10;
constexpr std::size_t kLongestSetting = 200;

struct DescribeArgs {
  std::string folder;
};

template <typename T>
std::span<const T> top(const std::vector<T>& items, std::size_t most) {
  return std::span(items).first(std::min(items.size(), most));
}

Json counts_to_json(std::span<const query::NamedCount> items, const char* name, const char* count) {
  Json listed = Json::array();
  for (const query::NamedCount& item : items)
    listed.push_back({{name, item.name}, {count, item.count}});
  return listed;
}

Json properties_to_json(const query::Overview& overview, const vault::Settings& settings) {
  const Json saved = settings.json("types.json");
  Json listed = Json::array();
  for (const query::PropertyUse& property : top(overview.properties, kLongList)) {
    const Json& types = member(saved, "types");
    const std::string folded = fold_case(property.name);
    const std::string_view type =
        string_member(types, property.name, string_member(types, folded, property.type));
    Json& entry = listed.emplace_back();
    entry["name"] = property.name;
    entry["type"] = type == "multitext" ? "list" : type;
    entry["count"] = property.count;
    if (!property.values.empty() && folded != "tags" && folded != "aliases") {
      entry["values"] = query::Table().json(query::Value::list(property.values));
    }
  }
  return listed;
}

Json bases_to_json(const Call& call, const query::Overview& overview) {
  Json listed = Json::array();
  for (const notes::IndexedFile* base : top(overview.bases, kLongList)) {
    const auto path = call.gate().known_for_read(base->path);
    const std::string source =
        path ? call.files().read(*path, limits::kQueryBytes).value_or("") : "";
    std::vector<std::string> views = query::bases::view_names(source);
    views.resize(std::min(views.size(), kShortList));
    listed.push_back({{"path", base->path}, {"views", std::move(views)}});
  }
  return listed;
}

// Settings are not cut down to the read scope, so each path in them is asked about.
class ConventionsReader {
 public:
  ConventionsReader(const Call& call, const notes::IndexView& index)
      : call_(call), settings_(call.files().settings()), index_(index) {}

  Json conventions() const {
    constexpr std::array kLinkFormats = {"shortest", "relative", "absolute"};
    const vault::AppSettings app = settings_.app();
    Json all;
    all["links"] = {{"style", app.use_markdown_links ? "markdown" : "wikilink"},
                    {"format", kLinkFormats[static_cast<std::size_t>(app.new_link_format)]}};
    add_periodic(all);
    if (app.attachment_folder.starts_with("./")) {
      put(all["attachments"], "folder", app.attachment_folder);
    } else {
      put_folder(all, "attachments", app.attachment_folder);
    }
    const vault::TemplateSettings templates = settings_.templates();
    if (const auto folders = template_folders(); !folders.empty()) {
      put_folder(all, "templates", folders[0]);
    }
    put(all["templates"], "dateFormat", templates.date_format);
    put(all["templates"], "timeFormat", templates.time_format);
    put_folder(all, "drawings", drawing::PluginSettings::of(settings_).folder);
    return all;
  }

  notes::IndexedFiles template_files() const {
    notes::IndexedFiles files;
    for (const std::string& folder : template_folders()) {
      for (const notes::IndexedFile* file : index_.files_under(folder)) {
        if (file->type == notes::FileType::note) files.push_back(file);
      }
    }
    std::ranges::sort(files, {}, &notes::IndexedFile::path);
    files.erase(std::unique(files.begin(), files.end()), files.end());
    return files;
  }

 private:
  std::vector<std::string> template_folders() const {
    const Json templater = settings_.plugin("templater-obsidian");
    std::vector<std::string> folders;
    for (const std::string& given : {settings_.templates().folder,
                                     std::string(string_member(templater, "templates_folder"))}) {
      const auto folder = call_.gate().for_list(given);
      if (folder && !folder->relative().empty()) folders.push_back(folder->relative());
    }
    return folders;
  }

  void add_periodic(Json& all) const {
    constexpr std::array kPeriods = {"daily", "weekly", "monthly", "quarterly", "yearly"};
    for (std::size_t at = 0; at < kPeriods.size(); ++at) {
      const auto period = static_cast<vault::Period>(at);
      const notes::PeriodicNote note =
          notes::periodic_note(call_.files(), period, date_of(local_now()));
      const bool is_set_up = period == vault::Period::daily || !note.settings.folder.empty() ||
                             index_.find(note.path()) != nullptr;
      if (!note.settings.enabled || !is_set_up || !call_.gate().can_read(note.path())) continue;
      Json& entry = all[kPeriods[at]];
      put(entry, "folder", note.settings.folder);
      put(entry, "format", note.settings.format);
      if (note.settings.template_path.empty()) continue;
      if (const auto* file = index_.resolve({}, note.settings.template_path)) {
        put(entry, "template", file->path);
      }
    }
  }

  void put_folder(Json& all, const char* key, std::string_view given) const {
    const auto folder = call_.gate().for_list(given == "/" ? "" : given);
    if (folder) put(all[key], "folder", folder->relative());
  }

  static void put(Json& entry, const char* key, std::string_view setting) {
    if (setting.size() <= kLongestSetting) entry[key] = setting;
  }

  const Call& call_;
  const vault::Settings& settings_;
  const notes::IndexView& index_;
};

// Takes from the end of whichever list is the largest for its worth.
void fit_description(Json& fields) {
  while (dump_json(fields).size() > kDescriptionBytes) {
    Json* largest = nullptr;
    std::size_t most = 0;
    for (auto& [key, list] : fields.items()) {
      if (!list.is_array() || list.empty()) continue;
      const std::size_t size = dump_json(list).size() * (key == "properties" ? 1 : 3);
      if (size > most) largest = &list;
      most = std::max(most, size);
    }
    if (largest == nullptr) return;
    largest->erase(largest->size() - 1);
  }
}

Result<Reply> describe_vault(Call& call, const DescribeArgs& args) {
  VC_TRY(const policy::ListPath folder, call.gate().for_list(args.folder));
  VC_TRY(const auto info, call.files().stat(folder));
  if (!info || !info->is_folder()) {
    return Error(Errc::note_missing, "There is no folder " + quote(folder.relative()) + ".",
                 Remedy::list_folder)
        .with("path", folder.relative());
  }
  VC_TRY(const notes::IndexView index, call.index());
  const query::Overview overview = query::overview_of(index, folder.relative(), kShortList);
  const ConventionsReader reader(call, index);
  const notes::IndexedFiles templates = reader.template_files();
  const std::vector<std::string> plugins = call.files().settings().enabled_plugins();

  Json fields;
  for (const auto& [name, count] : overview.counts) fields["counts"][std::string(name)] = count;
  fields["counts"]["templates"] = templates.size();
  fields["counts"]["plugins"] = plugins.size();
  fields["folders"] = counts_to_json(top(overview.folders, kLongList), "path", "notes");
  fields["properties"] = properties_to_json(overview, call.files().settings());
  fields["tags"] = counts_to_json(top(overview.tags, kLongList), "name", "count");
  fields["hubs"] = counts_to_json(overview.hubs, "path", "backlinks");
  fields["recent"] = Json::array();
  for (const notes::IndexedFile* file : overview.recent) {
    const query::Date modified = query::date_at(file->modified_ns / 1'000'000);
    fields["recent"].push_back({{"path", file->path}, {"modifiedAt", query::date_text(modified)}});
  }
  fields["bases"] = bases_to_json(call, overview);
  fields["templates"] = Json::array();
  for (const notes::IndexedFile* file : top(templates, kLongList)) {
    fields["templates"].push_back(file->path);
  }
  fields["conventions"] = reader.conventions();
  fields["plugins"] = Json::array();
  for (const std::string& plugin : top(plugins, kLongList)) fields["plugins"].push_back(plugin);
  fit_description(fields);
  return Reply(std::move(fields));
}

}  // namespace

Tool describe_vault_tool() {
  return define_tool<DescribeArgs>({
      .name = "obsidian_describe_vault",
      .title = "Describe the vault",
      .summary = "A first look, in under 8 KB: the main folders, properties, tags, hubs, recent "
                 "notes, bases, templates and conventions. Lists show their top; counts are full.",
      .params = {optional("folder", &DescribeArgs::folder, "Default: the whole vault.")},
      .outputs = {{"counts", JsonType::object},
                  {"folders", JsonType::array, JsonType::object},
                  {"properties", JsonType::array, JsonType::object},
                  {"tags", JsonType::array, JsonType::object},
                  {"hubs", JsonType::array, JsonType::object},
                  {"recent", JsonType::array, JsonType::object},
                  {"bases", JsonType::array, JsonType::object},
                  {"templates", JsonType::array, JsonType::string},
                  {"conventions", JsonType::object},
                  {"plugins", JsonType::array, JsonType::string}},
      .errors = {Errc::note_missing},
      .read = describe_vault,
  });
}

}  // namespace vc::tools
