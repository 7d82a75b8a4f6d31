#include "src/tools/search/ask_mode.h"

#include "notes/files/lookup.h"

namespace vc::tools {

Result<notes::AskOutcome> ask_into_page(Call& call, const notes::Search& search,
                                        const AskArguments& arguments, HitPage& page) {
  notes::AskRequest request{.question = arguments.question,
                            .meaning = call.meaning(),
                            .matches_per_hit = arguments.matches_per_hit};
  if (!arguments.path_prefix.empty()) {
    request.admits = [&](const notes::IndexedFile& file) {
      return notes::has_path_prefix(file.path, arguments.path_prefix);
    };
  }
  if (!arguments.like.empty()) {
    VC_TRY(const policy::ReadPath given, call.gate().for_read(arguments.like));
    VC_TRY(const policy::ReadPath path, notes::find_file_forgivingly(call.files(), given));
    request.like = search.index.find(path.relative());
    if (request.like == nullptr) return notes::missing_note_error(call.files(), path);
  }
  return notes::ask(search, request, [&](notes::AskHit&& hit) { return page.add(std::move(hit)); });
}

}  // namespace vc::tools
