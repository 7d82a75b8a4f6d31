#include "notes/index/words/folded_text.h"

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/words/byte_masks.h"
#include "notes/index/words/characters.h"

namespace vc::notes {
namespace {

// Copies in lower case up to the first byte beyond ASCII, and gives the count. May write one
// vector more than that.
std::size_t copy_ascii_in_lower_case(std::string_view source, char* to) {
  std::size_t done = 0;
  for (; done + sizeof(ByteVector) <= source.size(); done += sizeof(ByteVector)) {
    const ByteVector bytes = load_bytes(source.data() + done);
    const ByteVector lower = bytes | (bytes_between(bytes, 'A', 'Z') & ('a' - 'A'));
    std::memcpy(to + done, &lower, sizeof lower);
    if (const std::uint64_t beyond = top_bits(bytes)) return done + std::countr_zero(beyond);
  }
  for (; done < source.size() && static_cast<signed char>(source[done]) >= 0; ++done) {
    to[done] = ascii_lower(source[done]);
  }
  return done;
}

}  // namespace

void FoldedText::assign(std::string_view source) {
  size_ = 0;
  shifts_.clear();
  if (buffer_.size() < source.size() + kPadding) buffer_.resize(source.size() + kPadding);
  for (std::size_t offset = 0; offset < source.size();) {
    const std::size_t copied = copy_ascii_in_lower_case(source.substr(offset), &buffer_[size_]);
    size_ += copied;
    offset += copied;
    while (offset < source.size() && static_cast<signed char>(source[offset]) < 0) {
      offset += append_beyond_ascii(source, offset);
    }
  }
  std::fill_n(&buffer_[size_], kPadding, '\0');
}

std::size_t FoldedText::append_beyond_ascii(std::string_view source, std::size_t offset) {
  const auto [code_point, source_size] = decode_utf8(source, offset);
  const CharacterRule& rule = character_rule(code_point);
  const bool absorbed = rule.joins_previous && compose_with_last(code_point);
  const std::uint8_t folded_size = absorbed ? 0 : rule.folded_size;
  if (folded_size != source_size || rule.expands) {
    shifts_.push_back({static_cast<std::uint32_t>(size_), static_cast<std::uint32_t>(offset),
                       folded_size, static_cast<std::uint8_t>(source_size)});
    const std::size_t needed = size_ + folded_size + (source.size() - offset) + kPadding;
    if (buffer_.size() < needed) buffer_.resize(needed + needed / 4);
  }
  std::memcpy(&buffer_[size_], rule.folded.data(), rule.folded.size());
  size_ += folded_size;
  return source_size;
}

bool FoldedText::compose_with_last(char32_t code_point) {
  if (size_ == 0) return false;
  const Utf8Char last = decode_utf8_before(text(), size_);
  const char32_t composed = compose_characters(last.code_point, code_point);
  std::string bytes;
  append_utf8(bytes, composed);
  if (composed == 0 || bytes.size() != last.size) return false;
  bytes.copy(&buffer_[size_ - last.size], last.size);
  return true;
}

std::size_t FoldedText::source_offset(std::size_t offset, bool round_up) const {
  const auto after = std::ranges::upper_bound(shifts_, offset, {}, &Shift::folded_begin);
  if (after == shifts_.begin()) return offset;
  const Shift& shift = *std::prev(after);
  const std::size_t into = offset - shift.folded_begin;
  const std::size_t source_end = shift.source_begin + shift.source_size;
  if (into >= shift.folded_size) return source_end + (into - shift.folded_size);
  return round_up && into > 0 ? source_end : shift.source_begin;
}

Range FoldedText::source(Range folded) const {
  return {source_offset(folded.begin, false), source_offset(folded.end, true)};
}

std::string fold_for_search(std::string_view text) {
  return std::string(FoldedText(text).text());
}

}  // namespace vc::notes
