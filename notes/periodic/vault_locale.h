// The locale in which Obsidian writes a vault's dates. The app keeps its language outside the
// vault.
#pragma once

#include "base/calendar/date_locale.h"
#include "notes/periodic/periodic_note.h"

namespace vc::vault {
class VaultReader;
}  // namespace vc::vault

namespace vc::notes {

// The one that the settings name, else the one that most periodic notes fit, else the system's.
// It may list a few folders, so ask once a request.
DateLocale vault_locale(const vault::VaultReader& files);

// The note of that period, as this vault names it.
PeriodicNote periodic_note(const vault::VaultReader& files, vault::Period period, LocalDate date);

}  // namespace vc::notes
