#include "src/tools/notes/target.h"

#include <fmt/core.h>

#include "base/text/unicode.h"
#include "notes/files/lookup.h"
#include "notes/periodic/vault_locale.h"
#include "src/tools/bridge/bridge.h"

namespace vc::tools {

namespace {

const Choices<vault::Period> kPeriodNames = {{"daily", vault::Period::daily},
                                             {"weekly", vault::Period::weekly},
                                             {"monthly", vault::Period::monthly},
                                             {"quarterly", vault::Period::quarterly},
                                             {"yearly", vault::Period::yearly}};

const Choices<notes::SectionType>& section_type_names() {
  static const Choices<notes::SectionType> names = {
      {"heading", notes::SectionType::heading},
      {"block", notes::SectionType::block},
      {"frontmatter", notes::SectionType::frontmatter}};
  return names;
}

Error incomplete_target(std::string message) {
  return {Errc::invalid_arguments, std::move(message),
          R"(Pass {"type":"path","path":"Folder/Note.md"}, {"type":"active"} or )"
          R"({"type":"periodic","period":"daily"}, with "date":"YYYY-MM-DD" unless it is today.)"};
}

Result<notes::PeriodicNote> periodic_target(const Call& call, const Target& target) {
  if (!target.period) return incomplete_target("`target.period` is missing.");
  const std::optional<LocalDate> date =
      target.date ? parse_iso_date(*target.date) : date_of(local_now());
  if (!date) return incomplete_target("`target.date` is not a date: " + quote(*target.date) + ".");
  notes::PeriodicNote note = notes::periodic_note(call.files(), *target.period, *date);
  if (note.settings.enabled) return note;
  return Error(
      Errc::periodic_disabled,
      fmt::format("This vault has {} notes turned off.", choice_name(kPeriodNames, note.period)),
      "Turn them on in Obsidian's Periodic Notes settings, or name the note by its path.");
}

// The caller did not name this path, so a refusal must not either.
Error without_path(Error refusal, const Target& target) {
  std::erase_if(refusal.data, [](const auto& detail) { return detail.first == "path"; });
  refusal.message = fmt::format("The {} note lies outside what this server may use in this way.",
                                target.type == TargetType::active ? "active" : "periodic");
  return refusal;
}

template <typename Path>
struct LocatedTarget {
  Path path;
  std::optional<notes::PeriodicNote> periodic;
};

template <typename Path>
using GateCheck = Result<Path> (policy::PathGate::*)(std::string_view) const;

template <typename Path>
Result<LocatedTarget<Path>> locate_target(const Call& call, const Target& target,
                                          GateCheck<Path> admit) {
  std::string named = target.path.value_or("");
  std::optional<notes::PeriodicNote> periodic;
  if (target.type == TargetType::active) {
    VC_TRY(named, call.active_file());
  } else if (target.type == TargetType::periodic) {
    VC_TRY(periodic, periodic_target(call, target));
    named = periodic->path();
  } else if (!target.path) {
    return incomplete_target("`target.path` is missing.");
  }
  Result<Path> path = (call.gate().*admit)(named);
  if (path) return LocatedTarget<Path>{*std::move(path), std::move(periodic)};
  if (target.type == TargetType::path) return std::move(path).error();
  return without_path(std::move(path).error(), target);
}

Error missing_target(const Call& call, const Target& target, const policy::ReadPath& path) {
  if (target.type == TargetType::path) return notes::missing_note_error(call.files(), path);
  if (target.type == TargetType::active) return active_file_missing(path.relative());
  return Error(Errc::periodic_not_found,
               fmt::format("The {} note {} does not exist yet.",
                           choice_name(kPeriodNames, *target.period), quote(path.relative())),
               "obsidian_append_to_note creates it from its template.")
      .with("path", path.relative());
}

template <typename Path>
Result<Path> existing_target(const Call& call, const Target& target, GateCheck<Path> admit) {
  VC_TRY(LocatedTarget<Path> located, locate_target(call, target, admit));
  VC_TRY(const bool exists, notes::file_exists_at(call.files(), located.path));
  if (!exists) return missing_target(call, target, located.path);
  return std::move(located.path);
}

}  // namespace

const Params<Target>& target_fields() {
  static const Params<Target> fields = {required("type", &Target::type, "",
                                                 {{"path", TargetType::path},
                                                  {"active", TargetType::active},
                                                  {"periodic", TargetType::periodic}}),
                                        optional("path", &Target::path, "").min_size(1),
                                        optional("period", &Target::period, "", kPeriodNames),
                                        optional("date", &Target::date, "YYYY-MM-DD")};
  return fields;
}

Json path_target(std::string_view path) {
  return {{"type", "path"}, {"path", path}};
}

const Params<notes::Section>& section_fields() {
  static const Params<notes::Section> fields = {
      required("type", &notes::Section::type, "", section_type_names()),
      required("target", &notes::Section::target, "Heading or Parent::Child, block id, or key")
          .min_size(1)};
  return fields;
}

Json section_to_json(const notes::Section& section) {
  return {{"type", choice_name(section_type_names(), section.type)}, {"target", section.target}};
}

Result<policy::ReadPath> target_for_read(const Call& call, const Target& target) {
  return existing_target(call, target, &policy::PathGate::for_read);
}

Result<policy::WritePath> target_for_write(const Call& call, const Target& target) {
  return existing_target(call, target, &policy::PathGate::for_write);
}

Result<policy::ReadPath> target_for_forgiving_read(const Call& call, const Target& target) {
  if (target.type != TargetType::path) return target_for_read(call, target);
  VC_TRY(const auto located, locate_target(call, target, &policy::PathGate::for_read));
  return notes::find_file_forgivingly(call.files(), located.path);
}

Result<CreatableTarget> target_for_create(const Call& call, const Target& target) {
  VC_TRY(auto located, locate_target(call, target, &policy::PathGate::for_write));
  VC_TRY(const bool exists, notes::file_exists_at(call.files(), located.path));
  if (!exists && target.type == TargetType::active)
    return missing_target(call, target, located.path);
  return CreatableTarget{std::move(located.path), exists, std::move(located.periodic)};
}

}  // namespace vc::tools
