#include "structure/references/languages.h"

#include "notes/search/query/query_references.h"
#include "query/bases/references.h"
#include "query/dataview/references.h"
#include "query/tasks/references.h"

namespace vc::structure {

notes::Reading full_reading(std::string_view vault_folder) {
  return {.base = query::base_references,
          .dataview = query::dataview_references,
          .inline_dataview = query::inline_dataview_references,
          .tasks = query::tasks::references,
          .search = notes::search_references,
          .vault_folder = vault_folder};
}

}  // namespace vc::structure
