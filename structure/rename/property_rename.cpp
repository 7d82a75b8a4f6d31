#include "structure/rename/property_rename.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/unicode.h"
#include "notes/index/indexed_lists.h"
#include "notes/parse/inline_fields.h"
#include "notes/parse/note.h"
#include "notes/yaml/edit.h"
#include "notes/yaml/properties.h"
#include "query/dataview/references.h"
#include "structure/file_sets.h"

namespace vc::structure {
namespace {

bool spells_inline_field(const notes::IndexedFile& note, std::string_view key) {
  const auto is_in_task = [&](const notes::IndexedListItem& item) {
    return item.is_task() &&
           std::ranges::any_of(notes::inline_fields(item.text, notes::FieldOwner::task),
                               [&](const auto& field) { return field.key.of(item.text) == key; });
  };
  return std::ranges::count(notes::inline_fields_of(note), key, &notes::IndexedField::key) > 0 ||
         std::ranges::any_of(notes::list_items_of(note), is_in_task);
}

notes::References fields_of_text(std::string_view text) {
  return query::inline_field_references(notes::Note::scan(text));
}

}  // namespace

notes::IndexedFiles notes_with_key(const notes::IndexView& view, std::string_view key) {
  notes::IndexedFiles notes = view.with_property(key);
  std::erase_if(notes, [&](const notes::IndexedFile* note) {
    return std::ranges::count(note->properties(), key, &notes::IndexedProperty::key) == 0;
  });
  for (const notes::IndexedFile* file : view.files()) {
    if (notes::has_inline_field(*file, key) && spells_inline_field(*file, key))
      notes.push_back(file);
  }
  make_unique_files(notes);
  return notes;
}

Result<TextEdit> with_property_renamed(std::string_view note_text, std::string_view from,
                                       std::string_view to) {
  bool has_new_name = false;
  std::size_t fields = 0;
  TextEdit edit = rewrite_references(note_text, fields_of_text, [&](const notes::Reference& field) {
    has_new_name |= field.name == to && field.match == notes::Match::whole;
    if (field.name == from && field.match == notes::Match::whole) ++fields;
    return field.name == from ? Verdict{.name = std::string(to)} : Verdict{};
  });
  if (edit.references < fields) {
    // Leaving it would split one property in two, and the rewritten queries would miss this half.
    return Error(
        Errc::invalid_arguments,
        fmt::format("Dataview would not read {} as the key of its inline field.", quote(to)),
        "Choose a name of letters, digits, spaces, _, - and /.");
  }
  if (edit.references == 0) edit.text = note_text;

  const notes::Note note = notes::Note::scan(edit.text);
  const notes::Properties properties = notes::Properties::read_or_empty(note);
  const bool has_key = properties.find(from) != nullptr;
  if (edit.references > 0) has_new_name |= !has_key && properties.find(to) != nullptr;
  if (has_new_name && (has_key || edit.references > 0)) {
    return Error(Errc::destination_exists,
                 fmt::format("The note has both {} and {}.", quote(from), quote(to)),
                 "Remove one of them first, or choose another name.");
  }
  if (!has_key) return edit;
  VC_TRY(auto splices, notes::rename_property(note, from, to));
  edit.places = 1;
  edit.text = spliced(note.text(), std::move(splices));
  return edit;
}

}  // namespace vc::structure
