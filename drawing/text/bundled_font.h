// The font files that are installed with the program. Any thread may use them.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "base/result.h"

struct hb_font_t;

namespace vc::drawing {

enum class Typeface : std::uint8_t {
  cascadia,
  comic_shanns,
  excalifont,
  liberation_sans,
  lilita_one,
  nunito,
  virgil,
  xiaolai,
};

class BundledFont {
 public:
  // Maps the file on first use, and keeps it for the life of the process.
  static Result<const BundledFont*> open(Typeface typeface);

  const std::string& path() const { return path_; }
  // The family as the file spells it, and as people do.
  std::string_view name_in_file() const;
  std::string_view name() const;

  bool covers(char32_t character) const;
  // A TrueType file with only these characters. Empty if it cannot be made.
  std::string subset(const std::set<char32_t>& characters) const;

 private:
  BundledFont(Typeface typeface, std::string path, hb_font_t* font)
      : typeface_(typeface), path_(std::move(path)), font_(font) {}

  Typeface typeface_;
  std::string path_;
  hb_font_t* font_;
};

}  // namespace vc::drawing
