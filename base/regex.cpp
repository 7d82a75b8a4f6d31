#include "base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/core.h>
#include <pcre2.h>

#include <array>
#include <new>

#include "base/regex_dialect.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc {
namespace {

template <typename T>
using PcreHandle = std::unique_ptr<T, void (*)(T*)>;

template <typename T>
PcreHandle<T> own_pcre(T* created, void (*release)(T*)) {
  if (created == nullptr) throw std::bad_alloc();
  return {created, release};
}

PCRE2_SPTR pcre_text(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : &text.front());
}

// A match limit does not bound time, so every step of a match calls out to this instead.
struct MatchTimer {
  RegexBudget::Clock::time_point deadline;
  std::size_t last_position = 0;
  std::size_t work = 0;

  static int on_step(pcre2_callout_block* step, void* self) {
    constexpr std::size_t kWorkBetweenLooks = 2048;
    auto& timer = *static_cast<MatchTimer*>(self);
    // One step can run over the whole text, so distance counts as work too.
    const auto [low, high] = std::minmax(timer.last_position, step->current_position);
    timer.work += 1 + (high - low) / 32;
    timer.last_position = step->current_position;
    if (timer.work < kWorkBetweenLooks) return 0;
    timer.work = 0;
    return RegexBudget::Clock::now() < timer.deadline ? 0 : PCRE2_ERROR_CALLOUT;
  }
};

pcre2_jit_stack* jit_stack_of_this_thread() {
  thread_local const PcreHandle<pcre2_jit_stack> kStack(
      pcre2_jit_stack_create(32 * 1024, 64 * limits::kMiB, nullptr), pcre2_jit_stack_free);
  return kStack.get();
}

Error unsafe_regex(std::string cause) {
  return {Errc::regex_unsafe, std::move(cause),
          "Simplify the pattern: make each part match in one way only, and do not repeat a group "
          "that itself ends in a repeat."};
}

bool repeats_a_repeat(std::string_view pattern) {
  for (std::size_t at = 1; at + 1 < pattern.size(); ++at) {
    if (pattern[at] == ')' && contains("+*}", pattern.substr(at - 1, 1)) &&
        contains("*+{", pattern.substr(at + 1, 1))) {
      return true;
    }
  }
  return false;
}

void read_match(pcre2_match_data* data, RegexMatch& match) {
  const PCRE2_SIZE* offsets = pcre2_get_ovector_pointer(data);
  match.range = {std::min(offsets[0], offsets[1]), offsets[1]};
  match.groups.assign(pcre2_get_ovector_count(data) - 1, std::nullopt);
  for (auto& group : match.groups) {
    offsets += 2;
    if (offsets[0] != PCRE2_UNSET) group = Range{offsets[0], offsets[1]};
  }
}

// The group that digits after a `$` name, and how many of them that takes. Two digits win if they
// name a group.
std::pair<std::size_t, std::size_t> numbered_group(std::string_view digits, std::size_t groups) {
  for (const std::size_t width : {2, 1}) {
    if (digits.size() < width || !is_digit(digits[0])) continue;
    const auto number =
        static_cast<std::size_t>(parse_integer(digits.substr(0, width)).value_or(0));
    if (number >= 1 && number <= groups) return {number, width};
  }
  return {0, 0};
}

}  // namespace

struct Regex::Compiled {
  PcreHandle<pcre2_code> code;
  bool has_named_groups;
};

Result<Regex> Regex::compile(std::string_view pattern, RegexOptions options) {
  const auto context = own_pcre(pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
  pcre2_set_compile_extra_options(context.get(), PCRE2_EXTRA_ALT_BSUX);
  pcre2_set_newline(context.get(), PCRE2_NEWLINE_ANYCRLF);
  const std::uint32_t flags = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_MATCH_UNSET_BACKREF |
                              PCRE2_ALLOW_EMPTY_CLASS | PCRE2_NEVER_BACKSLASH_C | PCRE2_NEVER_UCP |
                              PCRE2_AUTO_CALLOUT | (options.ignore_case ? PCRE2_CASELESS : 0) |
                              (options.multiline ? PCRE2_MULTILINE : PCRE2_DOLLAR_ENDONLY);

  const PcrePattern translated = to_pcre_pattern(pattern, options.whole_word);
  int failure = 0;
  PCRE2_SIZE offset = 0;
  PcreHandle<pcre2_code> code(pcre2_compile(pcre_text(translated.text), translated.text.size(),
                                            flags, &failure, &offset, context.get()),
                              pcre2_code_free);
  if (failure == PCRE2_ERROR_PATTERN_TOO_LARGE) return unsafe_regex("The pattern is too large.");
  if (!code) {
    std::array<PCRE2_UCHAR, 256> cause{};
    pcre2_get_error_message(failure, cause.data(), cause.size());
    return Error(Errc::regex_invalid,
                 fmt::format("The pattern {} is invalid at character {}: {}.", quote(pattern),
                             count_characters(pattern.substr(0, translated.source_offset(offset))),
                             reinterpret_cast<const char*>(cause.data())),
                 "Write an ECMAScript pattern, without slashes or flags. Put a backslash before "
                 "a special character that is meant literally.");
  }
  pcre2_jit_compile(code.get(), PCRE2_JIT_COMPLETE);  // where refused, the interpreter runs
  std::uint32_t names = 0;
  pcre2_pattern_info(code.get(), PCRE2_INFO_NAMECOUNT, &names);
  return Regex(std::make_shared<const Compiled>(Compiled{std::move(code), names > 0}));
}

Result<Regex> Regex::compile_guarded(std::string_view pattern, std::size_t max_characters,
                                     RegexOptions options) {
  if (count_characters(pattern) > max_characters) {
    return unsafe_regex(fmt::format("The pattern is longer than {} characters.", max_characters));
  }
  if (repeats_a_repeat(pattern)) {
    return unsafe_regex(
        fmt::format("The pattern {} repeats a repeat, which can take forever.", quote(pattern)));
  }
  return compile(pattern, options);
}

std::string Regex::escape(std::string_view text) {
  std::string pattern;
  for (const char c : text) {
    if (contains("\\^$.*+?()[]{}|/-", {&c, 1})) pattern += '\\';
    pattern += c;
  }
  return pattern;
}

Result<bool> Regex::test(std::string_view text, const RegexBudget& budget) const {
  bool found = false;
  VC_CHECK(for_each_match(text, budget, [&](const RegexMatch&) {
    found = true;
    return false;
  }));
  return found;
}

Result<void> Regex::for_each_match(std::string_view text, const RegexBudget& budget,
                                   const std::function<bool(const RegexMatch&)>& visit) const {
  constexpr std::uint32_t kInterpreterHeapKiB = 128 * 1024;
  const pcre2_code* code = compiled_->code.get();
  const auto data =
      own_pcre(pcre2_match_data_create_from_pattern(code, nullptr), pcre2_match_data_free);
  const auto context = own_pcre(pcre2_match_context_create(nullptr), pcre2_match_context_free);
  MatchTimer timer{budget.deadline_for_next_text()};
  pcre2_set_callout(context.get(), MatchTimer::on_step, &timer);
  pcre2_set_match_limit(context.get(), UINT32_MAX);
  pcre2_set_heap_limit(context.get(), kInterpreterHeapKiB);
  pcre2_jit_stack_assign(context.get(), nullptr, jit_stack_of_this_thread());

  RegexMatch match;
  for (std::size_t from = 0; from <= text.size();) {
    const int outcome =
        pcre2_match(code, pcre_text(text), text.size(), from, 0, data.get(), context.get());
    if (outcome == PCRE2_ERROR_NOMATCH) break;
    if (outcome < 0) return unsafe_regex("The pattern ran out of its time or memory budget.");
    read_match(data.get(), match);
    if (!visit(match)) break;
    from = match.range.end;
    if (match.range.empty()) from += from < text.size() ? decode_utf8(text, from).size : 1;
  }
  return {};
}

std::string Regex::expand(std::string_view replacement, std::string_view text,
                          const RegexMatch& match) const {
  const auto group_text = [&](std::size_t number) {
    return match.groups[number - 1].value_or(Range{}).of(text);
  };
  std::string expanded;
  for (std::size_t at = 0; at < replacement.size(); ++at) {
    const std::string_view rest = replacement.substr(at + 1);
    if (replacement[at] != '$' || rest.empty()) {
      expanded += replacement[at];
    } else if (const std::size_t sign = std::string_view("$&`'").find(rest[0]);
               sign != std::string_view::npos) {
      const std::array<std::string_view, 4> meanings = {"$", match.range.of(text),
                                                        text.substr(0, match.range.begin),
                                                        text.substr(match.range.end)};
      expanded += meanings.at(sign);
      ++at;
    } else if (const auto [number, width] = numbered_group(rest, match.groups.size()); width > 0) {
      expanded += group_text(number);
      at += width;
    } else if (rest[0] == '<' && compiled_->has_named_groups && contains(rest, ">")) {
      const std::string name(rest.substr(1, rest.find('>') - 1));
      const int named = pcre2_substring_number_from_name(compiled_->code.get(), pcre_text(name));
      if (named > 0) expanded += group_text(static_cast<std::size_t>(named));
      at += name.size() + 2;
    } else {
      expanded += '$';
    }
  }
  return expanded;
}

}  // namespace vc
