// Queries in any of the three languages: finding them in a file, and running them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "query/context.h"
#include "query/table.h"

namespace vc::query {

// DataviewJS is known only to be refused.
enum class Language : std::uint8_t { base, dataview, tasks, dataviewjs };

// As it stands after a code block's opening fence.
std::string_view language_name(Language language);
std::optional<Language> language_named(std::string_view name);

struct Query {
  Language language = Language::base;
  std::string source{};        // with any line breaks
  std::size_t first_line = 1;  // in its file, so that errors count lines as that does
};

// A query from its text, bare or in a code block. Without a language, the text tells it.
Query query_from_text(std::string_view text, std::optional<Language> language);

// In order: a base itself, or the blocks of a note or of a canvas's cards.
std::vector<Query> queries_in_file(std::string_view path, std::string_view text);

// Gives `query_invalid`, `query_unsupported`, `view_missing`, `limit_exceeded` or `cancelled`.
Result<Table> run(const Query& query, const Context& context);

// `query_invalid` if the change would leave a base, in its own file or in a block, with something
// that does not parse and was not there before.
Result<void> check_base_change(std::string_view path, std::string_view before,
                               std::string_view after);

}  // namespace vc::query
