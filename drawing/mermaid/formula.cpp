#include "drawing/mermaid/formula.h"

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/cursor.h"
#include "drawing/mermaid/label.h"
#include "drawing/model/names.h"

namespace vc::drawing::mermaid {
namespace {

constexpr std::string_view kFormulaFence = "$$";
constexpr int kDeepestFormula = 32;

// Beside these, commands have the names of HTML's entities: alpha, times, le, sum.
constexpr Named<std::string_view> kFormulaSigns[] = {
    {"cdot", "·"},       {"div", "÷"},        {"pm", "±"},         {"leq", "≤"},
    {"geq", "≥"},        {"neq", "≠"},        {"approx", "≈"},     {"equiv", "≡"},
    {"sim", "∼"},        {"propto", "∝"},     {"infty", "∞"},      {"int", "∫"},
    {"prod", "∏"},       {"partial", "∂"},    {"nabla", "∇"},      {"in", "∈"},
    {"notin", "∉"},      {"subset", "⊂"},     {"subseteq", "⊆"},   {"cup", "∪"},
    {"cap", "∩"},        {"emptyset", "∅"},   {"forall", "∀"},     {"exists", "∃"},
    {"neg", "¬"},        {"land", "∧"},       {"lor", "∨"},        {"oplus", "⊕"},
    {"otimes", "⊗"},     {"to", "→"},         {"rightarrow", "→"}, {"leftarrow", "←"},
    {"Rightarrow", "⇒"}, {"implies", "⇒"},    {"iff", "⇔"},        {"mapsto", "↦"},
    {"dots", "…"},       {"ldots", "…"},      {"cdots", "⋯"},      {"langle", "⟨"},
    {"rangle", "⟩"},     {"varepsilon", "ε"}, {"varphi", "φ"},     {"hbar", "ℏ"},
    {"mid", "|"},        {"quad", " "},       {"qquad", " "},      {",", " "},
    {";", " "},          {"!", ""},           {"\\", "; "}};

// They change only how what follows looks.
constexpr std::string_view kFormulaStyles =
    " text textbf textit texttt mathrm mathbf mathit mathbb mathcal mathsf boldsymbol operatorname"
    " left right big Big displaystyle limits relax overbrace underbrace ";

constexpr Named<std::string_view> kFormulaAccents[] = {{"hat", "\u0302"},
                                                       {"tilde", "\u0303"},
                                                       {"bar", "\u0304"},
                                                       {"dot", "\u0307"},
                                                       {"vec", "\u20d7"}};

constexpr std::string_view kScriptCharacters = "0123456789+-=()nik";
constexpr std::u32string_view kSuperscripts = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵏ";
constexpr std::u32string_view kSubscripts = U"₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙᵢₖ";

std::string as_one_term(const std::string& text) {
  return text.find_first_of(" +-/=,") == std::string::npos ? text : "(" + text + ")";
}

std::string scripted(char mark, const std::string& text) {
  if (text.find_first_not_of(kScriptCharacters) != std::string::npos)
    return mark + as_one_term(text);
  std::string small;
  for (const char byte : text)
    append_utf8(small, (mark == '^' ? kSuperscripts : kSubscripts)[kScriptCharacters.find(byte)]);
  return small;
}

std::string take_formula_term(Cursor& cursor, int depth);

std::string take_formula_argument(Cursor& cursor, int depth) {
  cursor.skip_spaces();
  return take_formula_term(cursor, depth + 1);
}

// The cursor is past the backslash.
std::string take_formula_command(Cursor& cursor, int depth) {
  std::string name(is_ascii_letter(cursor.peek()) ? cursor.take_while(is_ascii_letter)
                                                  : cursor.take(1));
  if (name.ends_with("frac")) {
    const std::string above = as_one_term(take_formula_argument(cursor, depth));
    return above + "/" + as_one_term(take_formula_argument(cursor, depth));
  }
  if (name == "sqrt") return "√" + as_one_term(take_formula_argument(cursor, depth));
  if (name == "begin" || name == "end") {
    take_formula_argument(cursor, depth);
    return {};
  }
  if (contains(kFormulaStyles, " " + name + " ")) return {};
  for (const auto& [command, sign] : kFormulaSigns) {
    if (command == name) return std::string(sign);
  }
  for (const auto& [command, accent] : kFormulaAccents) {
    if (command == name) return take_formula_argument(cursor, depth).append(accent);
  }
  const std::string entity = "&" + name + ";";
  std::string character = with_entities_decoded(entity);
  return character == entity || is_digit(name[0]) ? name : character;
}

// A character, a command with its arguments, or a group in braces.
std::string take_formula_term(Cursor& cursor, int depth) {
  if (cursor.at_end()) return {};
  const std::string_view first = cursor.take(decode_utf8(cursor.rest(), 0).size);
  if (depth > kDeepestFormula) return std::string(first);
  if (first == "\\") return take_formula_command(cursor, depth);
  if (first == "^" || first == "_") return scripted(first[0], take_formula_argument(cursor, depth));
  if (first == "&") return " ";
  if (first != "{") return std::string(first);
  std::string group;
  while (!cursor.at_end() && !cursor.skip("}")) group += take_formula_term(cursor, depth + 1);
  return group;
}

}  // namespace

std::string with_formulas_spelt(std::string_view text) {
  std::string plain;
  while (true) {
    const std::size_t open = text.find(kFormulaFence);
    if (open == std::string_view::npos) break;
    const std::size_t start = open + kFormulaFence.size();
    const std::size_t close = text.find(kFormulaFence, start + 1);
    if (close == std::string_view::npos) break;
    plain += text.substr(0, open);
    std::string formula;
    for (Cursor cursor(text.substr(start, close - start)); !cursor.at_end();)
      formula += take_formula_term(cursor, 0);
    plain += join(split_words(formula), " ");
    text.remove_prefix(close + kFormulaFence.size());
  }
  return plain.append(text);
}

}  // namespace vc::drawing::mermaid
