#include "drawing/format/lz_string.h"

#include <fmt/core.h>

#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/limits.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::drawing {
namespace {

constexpr std::string_view kAlphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint32_t kNarrowLiteral = 0;
constexpr std::uint32_t kWideLiteral = 1;
constexpr std::uint32_t kEndOfStream = 2;
constexpr std::uint32_t kFirstPhrase = 3;
constexpr int kSymbolBits = 6;

// Values go lowest bit first into symbols that fill from the top.
class BitWriter {
 public:
  void write(std::uint32_t value, int bits) {
    for (; bits > 0; --bits, value >>= 1) {
      symbol_ = (symbol_ << 1) | (value & 1);
      if (++filled_ < kSymbolBits) continue;
      text_ += kAlphabet[symbol_];
      symbol_ = 0;
      filled_ = 0;
    }
  }

  std::string finish() {
    write(0, kSymbolBits - filled_);
    text_.append((4 - (text_.size() % 4)) % 4, '=');
    return std::move(text_);
  }

 private:
  std::string text_;
  std::uint32_t symbol_ = 0;
  int filled_ = 0;
};

class BitReader {
 public:
  explicit BitReader(std::string_view text) : text_(text) {}

  // Nothing at the end of the text, or at a character that is not Base64.
  std::optional<std::uint32_t> read(int bits) {
    std::uint32_t value = 0;
    for (int bit = 0; bit < bits; ++bit) {
      if (left_ == 0 && !next_symbol()) return std::nullopt;
      value |= ((symbol_ >> --left_) & 1) << bit;
    }
    return value;
  }

  std::size_t offset() const { return offset_; }

 private:
  bool next_symbol() {
    while (offset_ < text_.size() && is_ascii_space(text_[offset_])) ++offset_;
    if (offset_ == text_.size()) return false;
    const std::size_t value = kAlphabet.find(text_[offset_]);
    if (value == std::string_view::npos) return false;
    ++offset_;
    symbol_ = static_cast<std::uint32_t>(value);
    left_ = kSymbolBits;
    return true;
  }

  std::string_view text_;
  std::size_t offset_ = 0;
  std::uint32_t symbol_ = 0;
  int left_ = 0;
};

// From a phrase and the unit after it to the longer phrase. Open addressing, since the compressor
// looks here once for each unit of its input.
class PhraseTable {
 public:
  // 0 if there is none.
  std::uint32_t code(std::uint32_t phrase, char16_t unit) {
    return find(key_of(phrase, unit)).code;
  }

  void add(std::uint32_t phrase, char16_t unit, std::uint32_t code) {
    if (++used_ * 2 > slots_.size()) grow();
    find(key_of(phrase, unit)) = {key_of(phrase, unit), code};
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    std::uint32_t code = 0;
  };

  static std::uint64_t key_of(std::uint32_t phrase, char16_t unit) {
    return (std::uint64_t{phrase} << 16) | unit;
  }

  Slot& find(std::uint64_t key) {
    for (std::size_t at = (key * 0x9e3779b97f4a7c15) >> 32;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.code == 0 || slot.key == key) return slot;
    }
  }

  void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots_.size() * 2));
    for (const Slot& slot : old) {
      if (slot.code != 0) find(slot.key) = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(4096);
  std::size_t used_ = 0;
};

int code_width(std::uint32_t next_code) {
  return static_cast<int>(std::bit_width(next_code));
}

std::string utf8_with_escaped_halves(std::u16string_view units) {
  std::string text;
  text.reserve(units.size());
  for (std::size_t i = 0; i < units.size(); ++i) {
    const char32_t unit = units[i];
    if (unit < 0x80) {
      text += static_cast<char>(unit);
    } else if ((unit & 0xF800) != 0xD800) {
      append_utf8(text, unit);
    } else if (unit < 0xDC00 && i + 1 < units.size() && (units[i + 1] & 0xFC00) == 0xDC00) {
      append_utf8(text, 0x10000 + ((unit - 0xD800) << 10) + (units[++i] - 0xDC00));
    } else {
      text += fmt::format("\\u{:04x}", static_cast<unsigned>(unit));
    }
  }
  return text;
}

Error damaged_stream(const BitReader& reader) {
  return {Errc::drawing_invalid,
          fmt::format("The compressed scene is damaged or cut short at its character {}.",
                      reader.offset() + 1),
          "Restore the file from a backup, from Obsidian's file recovery or with undo."};
}

Error oversized_scene(std::size_t max_bytes) {
  return limit_error("The decompressed scene", fmt::format("{} MiB", max_bytes / limits::kMiB),
                     "Split the drawing.");
}

}  // namespace

std::string lz_compress(std::string_view text) {
  const std::u16string units = to_utf16(text);
  BitWriter writer;
  PhraseTable table;
  std::vector<std::uint32_t> literal_codes(0x10000);
  std::uint32_t next_code = kFirstPhrase;
  std::uint32_t phrase = 0;
  for (std::size_t at = 0; at < units.size();) {
    const char16_t first = units[at++];
    const int width = code_width(next_code);
    const bool is_new = literal_codes[first] == 0;
    if (is_new) literal_codes[first] = next_code++;
    if (phrase != 0) table.add(phrase, first, next_code++);
    for (phrase = literal_codes[first]; at < units.size(); ++at) {
      const std::uint32_t longer = table.code(phrase, units[at]);
      if (longer == 0) break;
      phrase = longer;
    }
    if (is_new) {
      writer.write(first < 0x100 ? kNarrowLiteral : kWideLiteral, width);
      writer.write(first, first < 0x100 ? 8 : 16);
    } else {
      writer.write(phrase, width);
    }
  }
  writer.write(kEndOfStream, code_width(next_code));
  return writer.finish();
}

Result<std::string> lz_decompress(std::string_view packed, std::size_t max_bytes) {
  // Every phrase has been written out before, so the dictionary only points into the output.
  struct Phrase {
    std::size_t begin = 0;
    std::size_t size = 0;
  };
  std::vector<Phrase> phrases(kFirstPhrase);
  std::u16string units;
  BitReader reader(packed);
  for (Phrase previous;;) {
    const auto next_code = static_cast<std::uint32_t>(phrases.size());
    const auto code = reader.read(code_width(next_code));
    if (!code || *code > next_code || (*code == next_code && units.empty())) {
      return damaged_stream(reader);
    }
    if (*code == kEndOfStream) break;
    const Phrase extended{previous.begin, previous.size + 1};
    Phrase current{units.size(), 1};
    if (*code < kEndOfStream) {
      const auto unit = reader.read(*code == kNarrowLiteral ? 8 : 16);
      if (!unit) return damaged_stream(reader);
      units += static_cast<char16_t>(*unit);
      phrases.push_back(current);
    } else {
      const Phrase source = *code == next_code ? extended : phrases[*code];
      current.size = source.size;
      for (std::size_t i = 0; i < source.size; ++i) units += units[source.begin + i];
    }
    if (units.size() > max_bytes) return oversized_scene(max_bytes);
    if (previous.size > 0) phrases.push_back(extended);
    previous = current;
  }
  std::string text = utf8_with_escaped_halves(units);
  if (text.size() > max_bytes) return oversized_scene(max_bytes);
  return text;
}

}  // namespace vc::drawing
