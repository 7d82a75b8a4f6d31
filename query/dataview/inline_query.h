// Which code spans are Dataview's inline queries.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vc::vault {
class Settings;
}  // namespace vc::vault

namespace vc::query::dataview {

class InlineQueries {
 public:
  explicit InlineQueries(const vault::Settings& settings);

  // What follows the prefix, "=" unless the vault has another. Where the plugin is not on, code
  // such as `= 0` or `=SUM(A1:A9)` is not taken for a query.
  std::optional<std::string_view> expression_in(std::string_view span) const;
  bool is_script(std::string_view span) const;

 private:
  std::string prefix_ = "=";
  std::string script_prefix_ = "$=";
  bool has_plugin_ = false;
  bool is_on_ = true;
};

}  // namespace vc::query::dataview
