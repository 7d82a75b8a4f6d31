#include "src/tools/batch/tally.h"

#include <fmt/core.h>

#include <map>

#include "base/text/strings.h"

namespace vc::tools {
namespace {

// The counts that mean something when added up.
constexpr const char* kSummedFields[] = {"totalReplacements", "occurrences",         "filesMoved",
                                         "linksRewritten",    "referencesRewritten", "linksBroken",
                                         "filesLeftBroken",   "leftAloneCount"};

}  // namespace

void BatchTally::ShortList::add(const Json& item) {
  constexpr std::size_t kMostBytes = 1500;
  if (bytes >= kMostBytes) {
    ++left_out;
    return;
  }
  bytes += dump_json(item).size();
  items.push_back(item);
}

void BatchTally::add(const StepOutcome& step, std::string_view note) {
  const Json& nested = member(step.fields, "result");
  const Json& fields = nested.is_object() ? nested : step.fields;
  for (const char* name : kSummedFields) {
    if (const Json& count = member(fields, name); count.is_number_integer()) {
      totals_[name] = totals_.value(name, std::int64_t{0}) + count.get<std::int64_t>();
    }
  }
  add_notice(string_member(fields, "notice"), note);
  for (const Json& warning : array_member(fields, "warnings")) {
    if (warning.is_string()) add_notice(warning.get_ref<const std::string&>(), note);
  }
  for (const Json& place : array_member(fields, "leftAlone")) left_alone_.add(place);
  for (const Json& place : array_member(fields, "leftBroken")) left_broken_.add(place);

  constexpr std::size_t kNamedSteps = 3;
  if (step.changed && changing_steps_++ < kNamedSteps) first_summaries_.push_back(step.summary);
}

void BatchTally::add_notice(std::string_view notice, std::string_view note) {
  if (notice.empty() || !noticed_.emplace(notice).second) return;
  notices_.add(note.empty() ? std::string(notice) : fmt::format("{}: {}", note, notice));
}

void BatchTally::report(Json& fields) const {
  fields["totals"] = totals_;
  if (!left_alone_.items.empty()) fields["leftAlone"] = left_alone_.items;
  if (!left_broken_.items.empty()) fields["leftBroken"] = left_broken_.items;
  Json notices = notices_.items;
  if (const std::size_t more = notices_.left_out + left_alone_.left_out + left_broken_.left_out) {
    notices.push_back(fmt::format(
        "Left out of these lists: {}. Check the vault for what is broken.", counted(more, "item")));
  }
  if (!notices.empty()) fields["notices"] = std::move(notices);
}

std::string BatchTally::summary(std::string_view extent,
                                const vault::Transaction& transaction) const {
  std::map<vault::FileAction, std::size_t> files_by_action;
  for (const vault::ChangedFile& file : transaction.changes()) ++files_by_action[file.action];
  std::vector<std::string> effects;
  effects.reserve(files_by_action.size());
  for (const auto& [action, files] : files_by_action) {
    effects.push_back(fmt::format("{} {}", counted(files, "file"), vault::action_name(action)));
  }
  std::string whole = fmt::format("Batch {} ({})", extent, join(effects, ", "));
  // The journal goes on to name the first files of a batch whose steps are too many to list.
  if (changing_steps_ > first_summaries_.size()) return whole;
  return whole + ": " + join(first_summaries_, "; ");
}

}  // namespace vc::tools
