#include "notes/periodic/vault_locale.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "base/json.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/links/resolver.h"
#include "vault/reader.h"

namespace vc::notes {
namespace {

// For each period. Enough for years of weeks, among which one 53rd can decide.
constexpr std::size_t kNamesToTry = 300;
constexpr std::size_t kFoldersToList = 24;

struct LocaleChoice {
  std::optional<DateLocale> locale;
  std::optional<int> week_start;

  DateLocale applied_to(const DateLocale& found) const {
    return week_start ? found.with_week_start(*week_start % 7) : found;
  }
};

LocaleChoice saved_locale_choice(const vault::Settings& settings) {
  LocaleChoice choice;
  for (const Json& saved : {settings.plugin("calendar"), settings.plugin("periodic-notes"),
                            settings.json("app.json")}) {
    if (!choice.locale) choice.locale = DateLocale::named(string_member(saved, "localeOverride"));
    if (!choice.week_start) choice.week_start = weekday_named(string_member(saved, "weekStart"));
  }
  return choice;
}

struct ExistingNames {
  vault::Period period;
  std::string format;
  std::vector<std::string> names{};  // below the folder, without ".md"
  std::map<std::string, std::size_t> misfits{};
};

// Those that lie as deep as the format puts them and hold a number, last in the alphabet first.
void add_names_below(const vault::VaultReader& files, const std::string& folder,
                     const std::string& below, std::ptrdiff_t depth, std::size_t& listed,
                     std::vector<std::string>& names) {
  const auto path = files.gate().for_list(join_path(folder, below));
  if (!path || ++listed > kFoldersToList) return;
  const std::vector<vault::FolderEntry> entries = files.list(*path).value_or({});
  for (auto entry = entries.rbegin(); entry != entries.rend() && names.size() < kNamesToTry;
       ++entry) {
    const std::string name = join_path(below, entry->name);
    if (entry->kind == vault::FileKind::folder) {
      if (depth > 0) add_names_below(files, folder, name, depth - 1, listed, names);
    } else if (depth == 0 && name.ends_with(kImpliedExtension) &&
               (!is_ascii(name) || std::ranges::any_of(name, is_digit))) {
      names.push_back(to_nfc(without_extension(name)));
    }
  }
}

std::vector<ExistingNames> existing_periodic_names(const vault::VaultReader& files) {
  std::vector<ExistingNames> periods;
  for (const vault::Period period :
       {vault::Period::daily, vault::Period::weekly, vault::Period::monthly}) {
    const vault::PeriodicSettings settings = files.settings().periodic(period);
    if (!settings.enabled) continue;
    ExistingNames existing{period, settings.format};
    std::size_t listed = 0;
    add_names_below(files, settings.folder, "",
                    std::ranges::count(format_moment(settings.format, {}), '/'), listed,
                    existing.names);
    if (!existing.names.empty()) periods.push_back(std::move(existing));
  }
  return periods;
}

// How many of the names this locale would not write.
std::size_t count_misfits(ExistingNames& existing, const DateLocale& locale) {
  const MomentFormat format(existing.format, locale);
  // Most locales write a format as some other does, and a few days show which.
  std::string sample = fmt::format("{} {}", locale.weeks().first_day, locale.weeks().january_day);
  for (int month = 1; month <= 12; ++month) {
    sample += format.write(LocalDate(std::chrono::year(2021) / month / ((2 * month) - 1)));
  }
  const auto [known, is_new] = existing.misfits.try_emplace(sample);
  if (!is_new) return known->second;
  const MomentReader reader(format);
  for (const std::string& name : existing.names) {
    const std::optional<LocalDate> date = reader.read(name);
    if (!date || periodic_name(existing.period, *date, format) != name) ++known->second;
  }
  return known->second;
}

// Among those that fit equally well: the system's, then one with its weeks, then English.
std::vector<DateLocale> locales_by_likelihood() {
  const DateLocale system = DateLocale::of_system();
  std::vector<DateLocale> locales = DateLocale::all();
  std::ranges::stable_sort(locales, {}, [&](const DateLocale& locale) {
    const bool is_english = locale.name() == "en" || locale.name() == "en-gb";
    return std::tuple(locale.name() != system.name(), !is_english, locale.weeks() != system.weeks(),
                      locale.name().size() > 2);
  });
  return locales;
}

}  // namespace

DateLocale vault_locale(const vault::VaultReader& files) {
  const LocaleChoice choice = saved_locale_choice(files.settings());
  if (choice.locale) return choice.applied_to(*choice.locale);
  std::vector<ExistingNames> periods = existing_periodic_names(files);
  DateLocale best;
  std::size_t fewest = std::string::npos;
  for (const DateLocale& candidate : locales_by_likelihood()) {
    const DateLocale locale = choice.applied_to(candidate);
    std::size_t misfits = 0;
    for (ExistingNames& existing : periods) misfits += count_misfits(existing, locale);
    if (misfits < fewest) std::tie(best, fewest) = std::pair(locale, misfits);
    if (fewest == 0) break;
  }
  return best;
}

PeriodicNote periodic_note(const vault::VaultReader& files, vault::Period period, LocalDate date) {
  PeriodicNote note{period, date, files.settings().periodic(period)};
  // The usual case needs no search: a name of plain digits, of a note that is there already.
  if (period != vault::Period::weekly &&
      note.settings.format.find_first_not_of("YMDQ-_./ ") == std::string::npos &&
      !contains(note.settings.format, "MMM")) {
    const auto path = files.gate().for_list(note.path());
    if (path && files.stat(*path).value_or(std::nullopt)) return note;
  }
  note.locale = vault_locale(files);
  return note;
}

}  // namespace vc::notes
