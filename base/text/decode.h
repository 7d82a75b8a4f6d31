// From a file's bytes to UTF-8 text, and back. ICU tells the encoding and converts it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vc {

inline constexpr std::string_view kWindows1252 = "windows-1252";

struct DecodedText {
  std::string text;           // valid UTF-8, without a byte order mark
  std::string_view encoding;  // for encode_text

  bool is_utf16() const { return encoding.starts_with("UTF-16"); }
};

// Nothing if the bytes are valid UTF-8, and so the text already. A few words are too little to tell
// an encoding by: they are read as `favoured` if that fits them, and else as Windows-1252.
std::optional<DecodedText> decode_text(std::string_view bytes, std::string_view favoured = {});

// The bytes of `text` in an encoding that decode_text named. Nothing if it lacks a character.
std::optional<std::string> encode_text(std::string_view text, std::string_view encoding);

}  // namespace vc
