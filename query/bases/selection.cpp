#include "query/bases/selection.h"

#include <algorithm>
#include <iterator>
#include <optional>

#include "base/text/unicode.h"
#include "query/bases/evaluate/values.h"

namespace vc::query::bases {
namespace {

using notes::IndexedFile;
using notes::IndexedFiles;

// Files in path order among which are all that pass a filter, where the index can name them.
using Candidates = std::optional<IndexedFiles>;

IndexedFiles united(const IndexedFiles& a, const IndexedFiles& b) {
  IndexedFiles both;
  std::ranges::set_union(a, b, std::back_inserter(both), {}, &IndexedFile::path,
                         &IndexedFile::path);
  return both;
}

class Narrower {
 public:
  explicit Narrower(const Context& context) : context_(context) {}

  Candidates of(const Filter& filter) const {
    if (filter.mode == Filter::Mode::test) return of(filter.test.root);
    if (filter.mode == Filter::Mode::none) return {};
    return of_parts(filter.parts, filter.mode == Filter::Mode::all);
  }

 private:
  template <typename Parts>
  Candidates of_parts(const Parts& parts, bool needs_all) const {
    Candidates so_far;
    for (const auto& part : parts) {
      Candidates next = of(part);
      if (!context_.budget.step(next ? next->size() : 1) || (!next && !needs_all)) return {};
      if (next && so_far && !needs_all) {
        so_far = united(*so_far, *next);
      } else if (next && (!so_far || next->size() < so_far->size())) {
        so_far = std::move(next);
      }
    }
    return so_far;
  }

  Candidates of(const Node& node) const {
    if (node.form == Form::chain) {
      const Operator op = node.children[1].joined_by;
      if (op != Operator::both && op != Operator::either) return {};
      return of_parts(node.children, op == Operator::both);
    }
    if (node.form != Form::method || node.children.size() < 2) return {};
    const Node& receiver = node.children[0];
    const Node& first = node.children[1];
    const bool of_tags =
        receiver.is(Form::member, "tags") && receiver.children[0].form == Form::file;
    if (of_tags && (node.folded == "contains" || node.folded == "containsany")) return tagged(node);
    if (receiver.form != Form::file) return {};
    if (node.folded == "hastag") return tagged(node);
    if (node.children.size() != 2) return {};
    // A folder beyond ASCII may be spelt in another Unicode form on the disk.
    if (node.folded == "infolder" && first.is_text() && is_ascii(first.literal.as_text())) {
      return context_.index.files_under(without_outer_slashes(first.literal.as_text()));
    }
    const bool is_self = first.form == Form::self ||
                         (first.is(Form::member, "file") && first.children[0].form == Form::self);
    if (node.folded == "haslink" && is_self && context_.self != nullptr) {
      return united(context_.index.linking_to_name(context_.self->path), {context_.self});
    }
    return {};
  }

  Candidates tagged(const Node& method) const {
    constexpr std::ptrdiff_t kSurelyIndexedDepth = 16;
    IndexedFiles files;
    for (const Node& argument : std::span(method.children).subspan(1)) {
      if (!argument.is_text() || !context_.budget.step(files.size())) return {};
      const std::string_view tag = argument.literal.as_text();
      if (std::ranges::count(tag, '/') > kSurelyIndexedDepth) return {};
      files = united(files, context_.index.with_tag(tag.substr(tag.starts_with('#') ? 1 : 0)));
    }
    return files;
  }

  const Context& context_;
};

// A boolean, or an error.
Value passes(const Filter& filter, Evaluator& evaluator) {
  if (filter.mode == Filter::Mode::test) {
    Value value = evaluator.evaluate(filter.test.root);
    return value.is_error() ? std::move(value) : Value::boolean(is_truthy(value));
  }
  const bool decisive = filter.mode != Filter::Mode::all;
  for (const Filter& part : filter.parts) {
    Value value = passes(part, evaluator);
    if (value.is_error()) return value;
    if (value.as_boolean() == decisive) return Value::boolean(filter.mode == Filter::Mode::any);
  }
  return Value::boolean(filter.mode != Filter::Mode::any || filter.parts.empty());
}

}  // namespace

IndexedFiles select_rows(const Base& base, const View& view, Evaluator& evaluator,
                         Problems& problems) {
  const Context& context = evaluator.context();
  Candidates candidates = Narrower(context).of(base.filter);
  Candidates of_view = Narrower(context).of(view.filter);
  if (of_view && (!candidates || of_view->size() < candidates->size())) {
    candidates = std::move(of_view);
  }
  IndexedFiles rows = candidates ? std::move(*candidates) : context.index.files();
  std::erase_if(rows, [&](const IndexedFile* file) {
    if (file->excluded || context.budget.spent()) return true;
    evaluator.set_row(file);
    Value kept = passes(base.filter, evaluator);
    if (is_truthy(kept)) kept = passes(view.filter, evaluator);
    if (kept.is_error()) {
      problems.add("A filter failed, so the row is left out: " + to_text(kept), file->path);
    }
    return !is_truthy(kept);
  });
  return rows;
}

}  // namespace vc::query::bases
