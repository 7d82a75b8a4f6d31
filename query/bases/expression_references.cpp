#include "query/bases/expression_references.h"

#include <algorithm>
#include <optional>
#include <span>
#include <unordered_set>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/links/resolver.h"
#include "notes/references/link_reference.h"

namespace vc::query::bases {
namespace {

using notes::Match;
using notes::Named;
using notes::Reference;

class StringLayer final : public notes::Layer {
 public:
  StringLayer(std::string_view expression, std::size_t at) : quote_mark_(expression[at]) {
    read_string(expression, at, &origins_);
  }

  Range source(Range inner) const override { return {origins_[inner.begin], origins_[inner.end]}; }

  std::optional<std::vector<Splice>> lift(std::vector<Splice> inner) const override {
    for (Splice& splice : inner) {
      splice = {source(splice.range), escape_string(splice.text, quote_mark_)};
    }
    return inner;
  }

 private:
  char quote_mark_;
  std::vector<std::size_t> origins_;
};

std::string bracketed(std::string_view name) {
  return "[\"" + escape_string(name, '"') + "\"]";
}

std::optional<std::string> spell_bare(std::string_view name) {
  return is_bare_property(name) ? std::string(name) : "note" + bracketed(name);
}

std::optional<std::string> spell_member(std::string_view name) {
  return is_identifier(name) ? "." + std::string(name) : bracketed(name);
}

std::optional<std::string> spell_key_of_self(std::string_view name) {
  if (name == "file" || name == "note") return std::nullopt;
  return std::string(name);
}

std::optional<std::string> spell_member_of_self(std::string_view name) {
  return (spell_key_of_self(name) ? "" : ".file.properties") + *spell_member(name);
}

std::optional<std::string> spell_link_target(std::string_view path) {
  if (contains(path, "#")) return std::nullopt;
  return std::string(path);
}

// The name that a member or a literal index reads, folded.
std::string_view key_of(const Node& node) {
  if (node.form == Form::member) return node.folded;
  const bool is_keyed = node.form == Form::index && node.children[1].is_text();
  return is_keyed ? node.children[1].folded : std::string_view();
}

bool is_file(const Node& node) {
  return node.form == Form::file || node.is(Form::call, "file") ||
         node.is(Form::method, "asfile") ||
         (key_of(node) == "file" &&
          (node.children[0].form == Form::self || is_file(node.children[0])));
}

// Whether its members are a note's properties.
bool has_properties(const Node& node) {
  if (node.form == Form::note || node.form == Form::self) return true;
  if (key_of(node) == "note") return node.children[0].form == Form::self;
  return key_of(node) == "properties" &&
         (is_file(node.children[0]) || node.children[0].form == Form::variable);
}

// What the value is, if it is just a path, a name or the tags.
std::optional<Named> exact_subject(const Node& node) {
  if (node.is(Form::call, "list") && node.children.size() == 1) {
    return exact_subject(node.children[0]);
  }
  if (node.is(Form::property, "tags")) return Named::tag;
  const std::string_view key = key_of(node);
  if (key.empty()) return std::nullopt;
  const Node& owner = node.children[0];
  if (key == "tags" && (is_file(owner) || has_properties(owner))) return Named::tag;
  if (!is_file(owner)) return std::nullopt;
  if (key == "path") return Named::file;
  if (key == "folder") return Named::folder;
  if (key == "name" || key == "basename" || key == "fullname") return Named::file_name;
  return std::nullopt;
}

// What a function takes its first argument for; hasTag takes all so.
std::optional<Named> argument_role(const Node& node) {
  if (node.form == Form::call) {
    if (node.folded == "link" || node.folded == "file" || node.folded == "image")
      return Named::link;
  } else if (node.form == Form::method) {
    if (node.folded == "haslink" || node.folded == "linksto") return Named::link;
    if (node.folded == "infolder") return Named::folder;
    if (node.folded == "hastag") return Named::tag;
    if (node.folded == "hasproperty") return Named::property;
  }
  return std::nullopt;
}

class ReferenceFinder {
 public:
  ReferenceFinder(std::string_view text, FormulaRoles& roles) : text_(text), roles_(roles) {}

  notes::References find(const Node& root, std::string_view formula) && {
    const std::optional<Named> subject = visit(root);
    if (const std::string name = fold_case(formula); !name.empty()) {
      if (subject) roles_.derived_from.emplace(name, *subject);
      if (roles_.used_as.contains(name)) add_pieces(root, roles_.used_as.at(name));
    }
    std::ranges::stable_sort(found_, {}, [](const Reference& each) { return each.place().begin; });
    return std::move(found_);
  }

 private:
  // Gives what the node's value is derived from, if that is a path, a name or the tags.
  std::optional<Named> visit(const Node& node) {
    std::optional<Named> subject = exact_subject(node);
    for (const Node& child : node.children) {
      const std::optional<Named> inner = visit(child);
      if (!subject) subject = inner;
    }
    add_property(node);
    if (node.is_text() && parse_wikilink(node.literal.as_text(), {})) add(node, Named::link);
    if (!key_of(node).empty() && node.children[0].form == Form::formula) {
      const auto known = roles_.derived_from.find(std::string(key_of(node)));
      if (known != roles_.derived_from.end()) subject = known->second;
    }
    if (const auto role = argument_role(node)) {
      const std::size_t first = node.form == Form::method ? 1 : 0;
      for (std::size_t at = first; at < node.children.size(); ++at) {
        if (at == first || role == Named::tag) add_argument(node.children[at], *role);
      }
      return std::nullopt;
    }
    if (subject && add_test(node, *subject)) return std::nullopt;
    return node.is(Form::member, "length") ? std::nullopt : subject;
  }

  void add_property(const Node& node) {
    const auto add_name = [&](notes::Spell spell, Match match) {
      found_.push_back({.named = Named::property,
                        .match = match,
                        .name = node.name,
                        .range = node.name_range,
                        .spell = spell,
                        .fold = fold_case});
    };
    if (node.form == Form::property) add_name(spell_bare, Match::whole);
    // Over a list, `key` is the property.
    if (node.is(Form::variable, "key")) add_name(spell_bare, Match::uncertain);
    if ((node.form != Form::member && node.form != Form::index) ||
        !has_properties(node.children[0])) {
      return;
    }
    const bool of_self = node.children[0].form == Form::self;
    if (node.form == Form::member) {
      if (of_self && !spell_key_of_self(node.name)) return;
      add_name(of_self ? spell_member_of_self : spell_member, Match::whole);
    } else if (const Node& key = node.children[1]; !key.is_text()) {
      add_pieces(key, Named::property);
    } else if (!of_self || spell_key_of_self(key.literal.as_text())) {
      add(key, {.named = Named::property,
                .spell = of_self ? spell_key_of_self : notes::spell_as_is,
                .fold = fold_case});
    }
  }

  // If the node tests a value that is derived from `subject`: adds what it is tested against.
  bool add_test(const Node& node, Named subject) {
    if (node.form == Form::chain) {
      const Operator op = node.children[1].joined_by;
      if (op >= Operator::add) return false;
      if (node.children.size() == 2 && (op == Operator::equal || op == Operator::unequal)) {
        add_if_exact(node.children[0], node.children[1]);
        add_if_exact(node.children[1], node.children[0]);
      }
    } else if (node.form == Form::method && node.folded.starts_with("contains")) {
      const Node& receiver = node.children[0];
      for (const Node& argument : std::span(node.children).subspan(1)) {
        if (exact_subject(receiver) == Named::tag) add_argument(argument, Named::tag);
        if (receiver.form == Form::list) add_if_exact(argument, receiver);
      }
    } else if (node.is(Form::method, "startswith") && node.children.size() == 2) {
      const std::optional<Named> exact = exact_subject(node.children[0]);
      if (node.children[1].is_text() && (exact == Named::file || exact == Named::folder)) {
        add(node.children[1],
            {.named = exact == Named::file ? Named::folder_or_file : Named::folder,
             .match = Match::prefix,
             .fold = to_nfc});
      }
    } else if (node.is(Form::method, "replace") || node.is(Form::method, "filter")) {
      add_pieces(node, subject);
      return false;
    } else if (!node.is(Form::method, "endswith") && !node.is(Form::method, "matches")) {
      return false;
    }
    add_pieces(node, subject);
    return true;
  }

  void add_if_exact(const Node& tested, const Node& against) {
    if (const auto exact = exact_subject(tested)) add_argument(against, *exact);
  }

  void add_argument(const Node& node, Named named) {
    if (node.is_text()) {
      add(node, named);
    } else if (node.form == Form::list) {
      for (const Node& item : node.children) add_argument(item, named);
    } else if (node.is(Form::call, "if") && !node.children.empty()) {
      for (const Node& branch : std::span(node.children).subspan(1)) add_argument(branch, named);
    } else {
      add_pieces(node, named);
    }
  }

  // Every text and regex below the node that has no other meaning, as uncertain.
  void add_pieces(const Node& node, Named named) {
    if (!searched_.insert(&node).second) return;
    if (named == Named::file) named = Named::folder_or_file;
    if (node.is_text()) add(node, {.named = named, .match = Match::uncertain});
    if (const auto* pattern = node.literal.as<Pattern>()) {
      found_.push_back({.named = Named::anything,
                        .match = Match::uncertain,
                        .name = replace_all(pattern->written, "\\", ""),
                        .range = node.name_range});
    }
    if (!key_of(node).empty() && node.children[0].form == Form::formula) {
      roles_.used_as.emplace(key_of(node), named);
    }
    for (const Node& child : node.children) add_pieces(child, named);
  }

  void add(const Node& literal, Named named) {
    const std::string_view text = literal.literal.as_text();
    Reference reference{.named = named, .fold = named == Named::link ? nullptr : to_nfc};
    if (named == Named::tag) {
      reference.fold = fold_case;
    } else if (named == Named::link && parse_wikilink(text, {})) {
      return place(literal, notes::wikilink_reference(text, {text.find('['), text.size()}));
    } else if (named == Named::link) {
      if (contains(text, "://")) return;
      const std::size_t hash = std::min(text.find('#'), text.size());
      reference.range = {0, hash};
      reference.name = reference.range.of(text);
      reference.spell = spell_link_target;
      reference.subpath_range = {std::min(hash + 1, text.size()), text.size()};
      reference.subpath = reference.subpath_range.of(text);
      return place(literal, std::move(reference));
    }
    add(literal, std::move(reference));
  }

  void add(const Node& literal, Reference reference) {
    const std::string_view text = literal.literal.as_text();
    const bool has_hash = reference.named == Named::tag && text.starts_with('#');
    reference.range = {has_hash ? 1U : 0U, text.size()};
    reference.name = reference.range.of(text);
    place(literal, std::move(reference));
  }

  void place(const Node& literal, Reference reference) {
    // Such a link leads somewhere else from each row.
    if (reference.named == Named::link && notes::is_relative_link(reference.name)) {
      reference.match = Match::uncertain;
    }
    const bool names_nothing = reference.name.find_first_not_of('/') == std::string::npos;
    if (!placed_.insert(&literal).second || names_nothing) return;
    notes::add_within(found_, {std::move(reference)},
                      std::make_shared<StringLayer>(text_, literal.name_range.begin));
  }

  std::string_view text_;
  FormulaRoles& roles_;
  notes::References found_;
  std::unordered_set<const Node*> placed_;
  std::unordered_set<const Node*> searched_;
};

}  // namespace

notes::References expression_references(const Node& root, std::string_view text,
                                        std::string_view formula, FormulaRoles& roles) {
  return ReferenceFinder(text, roles).find(root, formula);
}

}  // namespace vc::query::bases
