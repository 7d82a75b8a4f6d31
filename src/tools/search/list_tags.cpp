#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/regex.h"
#include "src/tools/search/search_tools.h"

namespace vc::tools {
namespace {

struct ListTagsArgs {
  std::optional<std::string> name_regex;
  std::optional<std::uint32_t> min_count;
  std::uint32_t limit = 200;
};

Result<std::vector<notes::TagCount>> filtered_tags(Call& call, const ListTagsArgs& args) {
  std::optional<Regex> pattern;
  if (args.name_regex) {
    VC_TRY(pattern, Regex::compile_guarded(*args.name_regex, limits::kNameRegexCharacters));
  }
  VC_TRY(const notes::IndexView index, call.index());
  const RegexBudget budget;
  std::vector<notes::TagCount> tags;
  for (notes::TagCount& tag : index.tag_counts()) {
    if (tag.occurrences < args.min_count.value_or(0)) continue;
    VC_TRY(const bool wanted, pattern ? pattern->test(tag.name, budget) : true);
    if (wanted) tags.push_back(std::move(tag));
  }
  std::ranges::sort(tags, [](const notes::TagCount& a, const notes::TagCount& b) {
    return std::tie(b.occurrences, a.name) < std::tie(a.occurrences, b.name);
  });
  return tags;
}

Result<Reply> list_tags(Call& call, const ListTagsArgs& args) {
  VC_TRY(const std::vector<notes::TagCount> tags, filtered_tags(call, args));
  const std::size_t shown = std::min<std::size_t>(tags.size(), args.limit);
  Json listed = Json::array();
  for (const notes::TagCount& tag : std::span(tags).first(shown)) {
    listed.push_back({{"name", tag.name}, {"count", tag.occurrences}});
  }
  Json filters{{"limit", args.limit}};
  if (args.name_regex) filters["nameRegex"] = *args.name_regex;
  if (args.min_count) filters["minCount"] = *args.min_count;

  Json fields{{"tags", std::move(listed)}, {"appliedFilters", std::move(filters)}};
  if (tags.empty()) {
    fields["notice"] = args.name_regex || args.min_count
                           ? "No tag passes the filters. Loosen nameRegex or minCount."
                           : "No note has a tag.";
  } else if (shown < tags.size()) {
    fields["truncated"] = true;
    fields["shown"] = shown;
    fields["cap"] = args.limit;
    fields["notice"] = fmt::format(
        "These are the {} most used of {} tags. Raise limit, or narrow by nameRegex or minCount.",
        shown, tags.size());
  }
  return Reply(std::move(fields));
}

}  // namespace

Tool list_tags_tool() {
  return define_tool<ListTagsArgs>({
      .name = "obsidian_list_tags",
      .title = "List tags",
      .summary = "List the vault's tags (no '#') with their occurrences, most used first. a/b also "
                 "counts for a.",
      .params = {optional("nameRegex", &ListTagsArgs::name_regex, "Case-sensitive, unanchored."),
                 optional("minCount", &ListTagsArgs::min_count, ""),
                 optional("limit", &ListTagsArgs::limit, "").range(1, 10'000)},
      .outputs = {{"tags", JsonType::array, JsonType::object},
                  {"appliedFilters", JsonType::object},
                  {"notice", JsonType::string},
                  {"truncated", JsonType::boolean},
                  {"shown", JsonType::integer},
                  {"cap", JsonType::integer}},
      .errors = {Errc::regex_invalid, Errc::regex_unsafe},
      .read = list_tags,
  });
}

}  // namespace vc::tools
