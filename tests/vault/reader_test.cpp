#include <fmt/format.h>
#include <sys/stat.h>

#include <filesystem>

#include "base/text/strings.h"
#include "platform/posix/posix_disk.h"
#include "tests/vault/test_vault.h"

namespace vc::testing {
namespace {

Result<std::string> read_through_gate(const vault::VaultReader& reader, std::string_view path) {
  VC_TRY(const auto checked, reader.gate().for_read(path));
  return reader.read(checked, 8);
}

std::string listed_names(const vault::VaultReader& reader, std::string_view folder) {
  std::vector<std::string> names;
  for (const vault::FolderEntry& entry : must(reader.list(must(reader.gate().for_list(folder))))) {
    names.push_back(entry.name + (entry.kind == vault::FileKind::folder ? "/" : ""));
  }
  return join(names, " ");
}

TEST_CASE("reading, on disk and through a transaction, with native and POSIX calls") {
  const struct {
    std::string path, answer;
  } cases[] = {
      {"a/Note.md", "note"},          {"a/Empty.md", ""},
      {"a/Caf\u00e9.md", "nfd"},      {"a/In.md", "note"},
      {"a/Out.md", "path_traversal"}, {"a/Peek.md", "path_forbidden"},
      {"a/Pipe.md", "note_missing"},  {"a/Note.md/b.md", "note_missing"},
      {"a/Big.md", "limit_exceeded"}, {"a/" + std::string(300, 'n'), "note_missing"},
      {"a", "path_is_directory"},     {"", "path_is_directory"},
  };
  for (const auto& disk :
       {platform::make_native_disk(), std::shared_ptr<platform::Disk>(new platform::PosixDisk)}) {
    const TestVault vault({{"a/Note.md", "note"},
                           {"a/Empty.md", ""},
                           {"a/Cafe\u0301.md", "nfd"},
                           {"a/Big.md", "nine byte"},
                           {"a/.hidden", ""},
                           {"Private/Diary.md", "diary"}},
                          {.scopes = {.deny_paths = {"private"}}, .disk = disk});
    vault.home().write("outside.md", "outside");
    std::filesystem::create_symlink("Note.md", vault.path("a/In.md"));
    std::filesystem::create_symlink("../../outside.md", vault.path("a/Out.md"));
    std::filesystem::create_symlink("../Private/Diary.md", vault.path("a/Peek.md"));
    std::filesystem::create_symlink("..", vault.path("a/Up"));
    REQUIRE(::mkfifo(vault.path("a/Pipe.md").c_str(), 0600) == 0);

    const auto check = [&](const vault::VaultReader& reader) -> Result<void> {
      for (const auto& row : cases) {
        CAPTURE(row.path);
        const auto bytes = read_through_gate(reader, row.path);
        CHECK((bytes ? *bytes : outcome(bytes)) == row.answer);
      }
      CHECK(listed_names(reader, "") == "a/");
      CHECK(listed_names(reader, "a") == "Big.md Cafe\u0301.md Empty.md In.md Note.md");
      CHECK(outcome(reader.list(must(reader.gate().for_list("a/Note.md")))) == "note_missing");
      for (const char* known : {"a/Out.md", "a/Up/Private/Diary.md"}) {
        CHECK(outcome(reader.read(must(reader.gate().known_for_read(known)))) == "note_missing");
      }
      return {};
    };
    must(check(vault->reader()));
    must(vault->rehearse(check));
  }
}

TEST_CASE("folders that lead to the read scope show only the way there") {
  const TestVault vault({{"a/b/In.md", ""}, {"a/Out.md", ""}, {"a/c/", ""}, {"d", "a file"}},
                        {.scopes = {.read_paths = {"a/b", "d/e"}}});
  CHECK(listed_names(vault->reader(), "") == "a/");
  CHECK(listed_names(vault->reader(), "a") == "b/");
  CHECK_FALSE(must(vault->reader().stat(must(vault->gate().for_list("d")))));
}

TEST_CASE("opening refuses a missing vault, and a journal that would be among the notes") {
  const TempFolder home(Files{{"vault/Note.md", ""}});
  CHECK(outcome(vault::Vault::open({.root = home / "absent"})) == "note_missing");
  CHECK(outcome(vault::Vault::open({.root = home / "vault/Note.md"})) == "note_missing");
  CHECK(outcome(vault::Vault::open({.root = home / "vault", .state_dir = home / "vault/state/"})) ==
        "invalid_arguments");
}

TEST_CASE("app settings follow the file, whatever is in it") {
  const TestVault vault;
  const vault::Settings& settings = vault->reader().settings();
  CHECK(settings.app().delete_method == vault::DeleteMethod::local_trash);
  for (const char* broken : {"", "[1]", "{\"trashOption\":", R"({"userIgnoreFilters":7})"}) {
    vault.write(".obsidian/app.json", broken);
    CHECK(settings.app().delete_method == vault::DeleteMethod::system_trash);
    CHECK(settings.app().attachment_folder == "/");
  }
  vault.write(".obsidian/app.json",
              "\xEF\xBB\xBF"
              R"({"trashOption":"none","newLinkFormat":"relative","useMarkdownLinks":true,
                  "attachmentFolderPath":"./img","userIgnoreFilters":["Old/",3,""]})");
  const vault::AppSettings app = settings.app();
  CHECK(app.delete_method == vault::DeleteMethod::permanent);
  CHECK(app.new_link_format == vault::LinkFormat::relative);
  CHECK(app.use_markdown_links);
  CHECK(app.attachment_folder == "./img");
  CHECK(app.ignore_filters == std::vector<std::string>{"Old/"});

  vault.write(".obsidian/templates.json", R"({"folder":"/Forms/","timeFormat":""})");
  CHECK(settings.templates().folder == "Forms");
  CHECK(settings.templates().time_format == "HH:mm");
}

TEST_CASE("where periodic notes are") {
  const std::string plugin = ".obsidian/plugins/periodic-notes/data.json";
  const Files::value_type core = {".obsidian/daily-notes.json",
                                  R"({"folder":"Days/","format":"","template":"T"})"};
  const Files::value_type version_0 = {plugin, R"({"daily":{"enabled":true,"folder":"P"}})"};
  const struct {
    Files files;
    vault::Period period;
    std::string answer;
  } cases[] = {
      {{}, vault::Period::quarterly, "|YYYY-[Q]Q|"},
      {{core}, vault::Period::daily, "Days|YYYY-MM-DD|T"},
      {{core, version_0}, vault::Period::daily, "P|YYYY-MM-DD|"},
      {{core, version_0}, vault::Period::monthly, "disabled"},
      {{core, version_0, {".obsidian/community-plugins.json", "[]"}},
       vault::Period::daily,
       "Days|YYYY-MM-DD|T"},
      {{{plugin, R"({"activeCalendarSet":"b","calendarSets":[{"id":"a"},
           {"id":"b","year":{"enabled":true,"format":"YY","templatePath":"Y"}}]})"}},
       vault::Period::yearly,
       "|YY|Y"},
      {{version_0, {".obsidian/plugins/calendar/data.json", R"({"weeklyNoteFolder":"W"})"}},
       vault::Period::weekly,
       "W|gggg-[W]ww|"},
  };
  for (const auto& row : cases) {
    const vault::PeriodicSettings found =
        TestVault(row.files)->reader().settings().periodic(row.period);
    CHECK((found.enabled ? fmt::format("{}|{}|{}", found.folder, found.format, found.template_path)
                         : "disabled") == row.answer);
  }
}

TEST_CASE("the saved workspace is cut down to the read scope") {
  const TestVault vault({}, {.scopes = {.deny_paths = {"Private"}}});
  CHECK_FALSE(vault->reader().settings().workspace());
  vault.write(".obsidian/workspace.json", R"({
    "main": {"type":"split","children":[{"type":"tabs","children":[
      {"id":"1","type":"leaf","state":{"type":"markdown","state":{"file":"Private/D.md"}}},
      {"id":"2","type":"leaf","state":{"type":"markdown","state":{"file":"A.md","mode":"source"}}},
      {"id":"3","type":"leaf","state":{"type":"empty","state":{}}}]}]},
    "right": {"id":"4","type":"leaf","state":{"type":"backlink","state":{"file":"A.md"}}},
    "active": "2", "lastOpenFiles": ["Private/D.md", "B.md", "../C.md"]})");
  const vault::Workspace workspace = *vault->reader().settings().workspace();
  REQUIRE(workspace.tabs.size() == 1);
  CHECK(workspace.tabs[0].mode == "source");
  CHECK(workspace.active_file == "A.md");
  CHECK(workspace.recent_files == std::vector<std::string>{"B.md"});
}

}  // namespace
}  // namespace vc::testing
