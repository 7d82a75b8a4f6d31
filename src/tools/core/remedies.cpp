#include "src/tools/core/remedies.h"

#include "base/remedy.h"

namespace vc::tools {
namespace {

std::string_view remedy_words(Remedy remedy) {
  switch (remedy) {
    case Remedy::none:
      break;
    case Remedy::find_file:
      return "Find it with obsidian_search_notes or obsidian_list_notes.";
    case Remedy::list_folder:
      return "obsidian_list_notes shows what the folder holds.";
    case Remedy::delete_file:
      return "Delete a single file with obsidian_delete_note.";
    case Remedy::convert_encoding:
      return "Convert it first: read it with obsidian_get_note, check the text, and write that "
             "back with obsidian_write_note and overwrite.";
    case Remedy::edit_text:
      return "obsidian_replace_in_note edits the text itself.";
    case Remedy::edit_yaml:
      return "Edit the YAML text itself with obsidian_replace_in_note (scope \"frontmatter\").";
    case Remedy::set_property:
      return "obsidian_manage_frontmatter sets a property.";
    case Remedy::list_sections:
      return "obsidian_get_note with format \"document-map\" lists the exact targets.";
    case Remedy::list_or_create_section:
      return "obsidian_get_note with format \"document-map\" lists the exact targets. To add this "
             "one, append or patch with createTargetIfMissing.";
    case Remedy::add_again:
      return "To add the content again, use obsidian_patch_note with "
             "patchOptions.applyIfContentPreexists.";
    case Remedy::find_or_create_drawing:
      return "Check the path with obsidian_list_notes, or use obsidian_create_drawing.";
    case Remedy::replace_drawing:
      return "Mend that place, restore an earlier version, or replace the drawing with "
             "obsidian_create_drawing and overwrite.";
    case Remedy::edit_drawing:
      return "Change what is drawn with obsidian_update_drawing and its kin.";
    case Remedy::list_drawing_ids:
      return "obsidian_read_drawing lists the nodes, edges and frames.";
    case Remedy::repair_drawing:
      return "obsidian_validate_drawing lists them, and can repair most.";
    case Remedy::draw_mermaid_text:
      return "Name a note that has one, or pass the text to obsidian_create_drawing.";
  }
  return {};
}

}  // namespace

std::string with_remedy(std::string advice, Remedy remedy) {
  if (remedy != Remedy::none && !advice.empty()) advice += ' ';
  return std::move(advice.append(remedy_words(remedy)));
}

Error worded(Error error) {
  error.hint = with_remedy(std::move(error.hint), std::exchange(error.remedy, Remedy::none));
  return error;
}

}  // namespace vc::tools
