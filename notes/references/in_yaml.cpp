#include "notes/references/in_yaml.h"

#include <algorithm>

#include "base/text/strings.h"
#include "notes/parse/yaml/syntax.h"

namespace vc::notes {
namespace {

class YamlScalarLayer final : public Layer {
 public:
  YamlScalarLayer(std::string_view yaml, const YamlNode& scalar, bool in_flow)
      : source_(scalar.range.of(yaml)),
        offset_(scalar.range.begin),
        scalar_(scalar),
        in_flow_(in_flow) {
    scalar_.range = {0, source_.size()};
  }

  Range source(Range inner) const override {
    const Range bytes = yaml_source_range(source_, scalar_, inner);
    return {offset_ + bytes.begin, offset_ + bytes.end};
  }

  std::optional<std::vector<Splice>> lift(std::vector<Splice> inner) const override {
    const bool needs_escapes = std::ranges::any_of(
        inner, [](const Splice& splice) { return !yaml_syntax::is_printable_line(splice.text); });
    if (needs_escapes && scalar_.style == YamlStyle::block) return std::nullopt;
    const std::string text = spliced(scalar_.text, inner);
    if ((scalar_.style == YamlStyle::plain && !yaml_syntax::can_be_plain(text, in_flow_)) ||
        (scalar_.style == YamlStyle::single_quoted && needs_escapes)) {
      return std::vector<Splice>{{{offset_, offset_ + source_.size()}, quoted_scalar(text)}};
    }
    for (Splice& splice : inner) splice = {source(splice.range), escaped(splice.text)};
    return inner;
  }

 private:
  static std::string quoted_scalar(std::string_view text) {
    if (contains(text, "\"") && yaml_syntax::is_printable_line(text)) {
      return '\'' + yaml_syntax::escape_single_quoted(text) + '\'';
    }
    return '"' + yaml_syntax::escape_double_quoted(text) + '"';
  }

  std::string escaped(std::string_view text) const {
    if (scalar_.style == YamlStyle::double_quoted) return yaml_syntax::escape_double_quoted(text);
    if (scalar_.style == YamlStyle::single_quoted) return yaml_syntax::escape_single_quoted(text);
    return std::string(text);
  }

  std::string source_;
  std::size_t offset_;
  YamlNode scalar_;  // with its range in source_
  bool in_flow_;
};

}  // namespace

void add_in_yaml(References& outer, References inner, std::string_view yaml, const YamlNode& scalar,
                 const YamlNode& parent) {
  // An alias's references are those of its anchor.
  if (inner.empty() || scalar.style == YamlStyle::alias) return;
  add_within(outer, std::move(inner),
             std::make_shared<YamlScalarLayer>(yaml, scalar, parent.style == YamlStyle::flow));
}

}  // namespace vc::notes
