// Checks the set-up, and gives each finding its remedy.

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/text/nearest.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "drawing/text/font_stack.h"
#include "drawing/text/measure.h"
#include "notes/documents/extract.h"
#include "notes/formats/formats.h"
#include "src/cli/model/model_status.h"
#include "src/cli/settings/load.h"
#include "src/cli/shell_session.h"
#include "src/cli/terminal.h"
#include "src/tools/bridge/bridge.h"
#include "src/tools/search/chosen_model.h"

namespace vc::cli {
namespace {

class Checkup {
 public:
  void fine(std::string_view topic, std::string_view finding) const {
    print("ok", topic, finding, "");
  }

  void warn(std::string_view topic, std::string_view finding, std::string_view remedy) const {
    print("note", topic, finding, remedy);
  }

  void fail(std::string_view topic, const Error& error) {
    print("FAIL", topic, error.message, error.hint);
    failed_ = true;
  }

  int exit_code() const { return failed_ ? kExitRefused : kExitOk; }

 private:
  static void print(std::string_view verdict, std::string_view topic, std::string_view finding,
                    std::string_view remedy) {
    print_out(printable(fmt::format("{:<5} {:<11} {}\n", verdict, topic, finding)));
    if (!remedy.empty()) print_out(printable(fmt::format("{:<17} {}\n", "", remedy)));
  }

  bool failed_ = false;
};

std::vector<std::string> folders_holding(const std::vector<std::string>& files) {
  std::set<std::string_view> folders;
  for (const std::string& file : files) {
    std::string_view folder = parent_folder(file);
    while (!folder.empty() && folders.insert(folder).second) folder = parent_folder(folder);
  }
  return {folders.begin(), folders.end()};
}

void examine_vault(Checkup& checkup, const vault::Vault& vault,
                   const std::vector<std::string>& files) {
  const auto notes = static_cast<std::size_t>(std::ranges::count_if(files, notes::is_note_path));
  checkup.fine("vault", fmt::format("{}: {} and {}.", vault.root(), counted(notes, "note"),
                                    counted(files.size() - notes, "other file")));
  const std::vector<std::string> settings = vault.reader().settings().folders();
  if (settings.size() > 1 || vault.reader().settings().folder() != policy::kDefaultSettingsFolder) {
    checkup.fine("vault", fmt::format("The settings in {} apply; --config-dir chooses others.",
                                      settings.front()));
  } else if (settings.empty()) {
    checkup.warn("vault", "It has no settings folder, so Obsidian's default settings apply.",
                 "If this is a folder inside a vault, name the vault and use --read-paths: links "
                 "from outside it would break.");
  }
}

void examine_scopes(Checkup& checkup, const config::Config& config, const vault::Vault& vault,
                    const std::vector<std::string>& files,
                    const std::vector<std::string>& folders) {
  checkup.fine("scopes", config::describe_policy(config));
  const policy::Scopes& scopes = config.vault.scopes;
  for (const std::string& path : vault.status().idle_deny_paths) {
    checkup.warn("scopes", fmt::format("The deny path {} matches nothing yet.", quote(path)),
                 "Check the spelling; a path starts at the vault's root.");
  }
  for (const auto* prefixes : {&scopes.read_paths, &scopes.write_paths}) {
    for (const std::string& prefix : *prefixes) {
      const std::string key = fold_case(prefix);
      if (std::ranges::any_of(files,
                              [&](const auto& file) { return is_within(fold_case(file), key); }))
        continue;
      checkup.warn("scopes",
                   fmt::format("No file lies under {}.{}", quote(prefix),
                               did_you_mean(nearest_names(prefix, folders, 1))),
                   "Check the spelling; a path starts at the vault's root.");
    }
  }
}

void examine_fonts(Checkup& checkup) {
  // Nunito has no fallback of its own, so these characters must come from the system.
  const auto fonts = drawing::FontStack::open(drawing::font_family::kNunito);
  if (!fonts) return checkup.fail("fonts", fonts.error());
  checkup.fine("fonts", "Excalidraw's fonts are installed.");
  if (std::ranges::count((*fonts)->shape("語🎉").glyphs, nullptr, &drawing::ShapedGlyph::face) >
      0) {
    checkup.warn("fonts", "Pictures may show boxes for emoji, or for Chinese, Japanese and Korean.",
                 "Install fonts-noto-cjk and fonts-noto-color-emoji.");
  }
}

void examine_documents(Checkup& checkup) {
  const notes::Extractors programs = notes::Extractors::find();
  if (programs.pdftotext && programs.pdfimages && programs.pdftoppm) {
    checkup.fine("documents", fmt::format("PDFs are read with {}.", *programs.pdftotext));
  } else {
    checkup.warn("documents",
                 programs.pdftotext ? "Scanned PDFs are not read: pdfimages or pdftoppm is missing."
                                    : "PDFs are not read or searched: pdftotext is missing.",
                 notes::kInstallPoppler);
  }
  if (programs.tesseract) {
    checkup.fine("documents",
                 fmt::format("Images and scans are read with {}.", *programs.tesseract));
  } else {
    checkup.warn("documents", "Text in images and scans is not read: tesseract is missing.",
                 notes::kInstallTesseract);
  }
}

void examine_model(Checkup& checkup, const config::Config& config) {
  const Result<std::string> finding = try_chosen_model(config);
  if (finding) return checkup.fine("meaning", *finding);
  if (tools::chosen_model(config)) return checkup.fail("meaning", finding.error());
  checkup.warn("meaning", finding.error().message, finding.error().hint);
}

void examine_watcher(Checkup& checkup, const config::Config& config, std::size_t folders) {
  const auto limit =
      parse_integer(trim(read_named_file("/proc/sys/fs/inotify/max_user_watches").value_or("")));
  if (config.vault.watch_mode == vault::WatchMode::sweep || !limit) {
    return checkup.fine("watcher", "Changes are found by a sweep before each search.");
  }
  const std::string finding = fmt::format("The vault has {}, and the system allows {} watches.",
                                          counted(folders, "folder"), *limit);
  // Clients often run two servers, and Obsidian watches the same folders.
  constexpr std::size_t kWatchersOfAVault = 4;
  if (folders * kWatchersOfAVault <= static_cast<std::size_t>(*limit))
    return checkup.fine("watcher", finding);
  checkup.warn("watcher", finding + " Once they run out, each search sweeps the vault.",
               fmt::format("As root: sysctl fs.inotify.max_user_watches={}",
                           folders * kWatchersOfAVault * 2));
}

void examine_journal(Checkup& checkup, const vault::Vault& vault) {
  const vault::VaultStatus status = vault.status();
  if (status.unfinished_change) checkup.fail("journal", *status.unfinished_change);
  if (status.journal_problem) return checkup.fail("journal", *status.journal_problem);
  checkup.fine("journal", status.journal_folder);
}

void examine_bridge(Checkup& checkup, const tools::Bridge& bridge) {
  if (!bridge.configured()) {
    return checkup.warn("bridge", "Off. Only the active note, opening a note and commands need it.",
                        "To connect a running Obsidian, install its Local REST API plugin and set "
                        "OBSIDIAN_API_KEY.");
  }
  const auto status = bridge.status(Progress());
  if (!status) return checkup.fail("bridge", status.error());
  if (!status->authenticated) {
    return checkup.fail("bridge", {Errc::api_key_rejected, "Obsidian answers, but refuses the key.",
                                   "Copy OBSIDIAN_API_KEY again from the plugin's settings."});
  }
  checkup.fine("bridge", fmt::format("Obsidian {}, plugin {}.", status->obsidian_version,
                                     status->plugin_version));
}

void examine_omnisearch(Checkup& checkup, const tools::Bridge& bridge) {
  if (!bridge.forwards_omnisearch())
    return checkup.fine("omnisearch", "Answered by our own index.");
  if (const auto answer = bridge.omnisearch("", Progress()); !answer)
    return checkup.fail("omnisearch", answer.error());
  checkup.fine("omnisearch", "The plugin answers.");
}

void examine_served_vault(Checkup& checkup, const config::Config& config) {
  const auto toolbox = open_toolbox(config);
  if (!toolbox) return checkup.fail("vault", toolbox.error());
  const vault::Vault& vault = (*toolbox)->vault();
  const std::vector<std::string> files = vault.watch()->all_files();
  const std::vector<std::string> folders = folders_holding(files);
  examine_vault(checkup, vault, files);
  examine_scopes(checkup, config, vault, files, folders);
  examine_watcher(checkup, config, folders.size() + 1);
  examine_journal(checkup, vault);
}

Result<int> run_doctor(const Invocation& invocation) {
  const config::Config& config = invocation.config;
  Checkup checkup;
  for (const config::Config& of_vault : config::config_of_each_vault(config)) {
    examine_served_vault(checkup, of_vault);
  }
  examine_fonts(checkup);
  examine_documents(checkup);
  examine_model(checkup, config);
  if (const auto listener = check_listener(config); !listener)
    checkup.fail("listener", listener.error());
  const tools::Bridge bridge(config.bridge);
  examine_bridge(checkup, bridge);
  examine_omnisearch(checkup, bridge);
  return checkup.exit_code();
}

}  // namespace

Command doctor_command() {
  return {
      .name = "doctor",
      .summary =
          "Check the vault, scopes, watcher, journal, fonts, PDF tools and bridge, with a remedy "
          "for each finding.",
      .run = run_doctor};
}

}  // namespace vc::cli
