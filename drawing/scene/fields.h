// The fields of an Excalidraw element that we know: each one's key, its type, and what Excalidraw
// takes when it is missing or odd. Element has methods for those with more structure.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "drawing/model/graph.h"

namespace vc::drawing {

enum class ElementType : std::uint8_t {
  unknown,
  rectangle,
  ellipse,
  diamond,
  text,
  image,
  arrow,
  line,
  freedraw,
  frame,
  embed,
};
inline constexpr Named<ElementType> kElementTypes[] = {
    {"", ElementType::unknown},         {"rectangle", ElementType::rectangle},
    {"ellipse", ElementType::ellipse},  {"diamond", ElementType::diamond},
    {"text", ElementType::text},        {"image", ElementType::image},
    {"arrow", ElementType::arrow},      {"line", ElementType::line},
    {"draw", ElementType::line},        {"freedraw", ElementType::freedraw},
    {"frame", ElementType::frame},      {"magicframe", ElementType::frame},
    {"embeddable", ElementType::embed}, {"iframe", ElementType::embed}};

enum class FillStyle : std::uint8_t { solid, hachure, cross_hatch, zigzag };
inline constexpr Named<FillStyle> kFillStyles[] = {{"solid", FillStyle::solid},
                                                   {"hachure", FillStyle::hachure},
                                                   {"cross-hatch", FillStyle::cross_hatch},
                                                   {"zigzag", FillStyle::zigzag}};

// A thick line is a solid one with a wider stroke.
inline constexpr Named<LineStyle> kStrokeStyles[] = {{"solid", LineStyle::solid},
                                                     {"dashed", LineStyle::dashed},
                                                     {"dotted", LineStyle::dotted},
                                                     {"solid", LineStyle::thick}};

inline constexpr Named<Alignment> kVerticalAlignments[] = {
    {"top", Alignment::start}, {"middle", Alignment::middle}, {"bottom", Alignment::end}};

// No drawing reaches further, and arithmetic on what does could overflow.
inline constexpr double kLargestNumber = 1e9;

struct Field {
  std::string_view key;
};

struct TextField : Field {
  bool is_nullable = false;      // an empty value is stored as null
  std::string_view inner_key{};  // for a text within an object, which is only read
};

struct NumberField : Field {
  double fallback = 0;
  double least = -kLargestNumber;
  double most = kLargestNumber;
  bool is_positive = false;  // anything else counts as missing
};

struct FlagField : Field {
  bool fallback = false;
};

template <typename Enum>
struct ChoiceField : Field {
  std::span<const Named<Enum>> names;  // the first is the fallback
};

namespace field {

inline constexpr TextField kId{{"id"}};
inline constexpr TextField kTypeName{{"type"}};
inline constexpr TextField kIndex{{"index"}};
inline constexpr NumberField kVersion{{"version"}, 1, -1e300, 1e300};
inline constexpr NumberField kUpdated{{"updated"}, 0, -1e300, 1e300};
inline constexpr FlagField kIsDeleted{{"isDeleted"}};
inline constexpr FlagField kLocked{{"locked"}};
inline constexpr TextField kLink{{"link"}, true};
inline constexpr TextField kFrameId{{"frameId"}, true};
inline constexpr TextField kName{{"name"}};

inline constexpr NumberField kX{{"x"}};
inline constexpr NumberField kY{{"y"}};
inline constexpr NumberField kWidth{{"width"}};
inline constexpr NumberField kHeight{{"height"}};
inline constexpr NumberField kAngle{{"angle"}};
inline constexpr FlagField kElbowed{{"elbowed"}};

inline constexpr TextField kStrokeColor{{"strokeColor"}};
inline constexpr TextField kBackgroundColor{{"backgroundColor"}};
inline constexpr ChoiceField<FillStyle> kFillStyle{{"fillStyle"}, kFillStyles};
inline constexpr ChoiceField<LineStyle> kStrokeStyle{{"strokeStyle"}, kStrokeStyles};
inline constexpr NumberField kStrokeWidth{{"strokeWidth"}, 2, 0, 1000, true};
inline constexpr NumberField kRoughness{{"roughness"}, 1, 0, 100};
inline constexpr NumberField kOpacity{{"opacity"}, 100, 0, 100};

inline constexpr TextField kText{{"text"}};                  // wrapped
inline constexpr TextField kOriginalText{{"originalText"}};  // as shown
inline constexpr TextField kRawText{{"rawText"}};            // with its link markup
inline constexpr TextField kContainerId{{"containerId"}, true};
inline constexpr NumberField kFontFamily{{"fontFamily"}, 5};
inline constexpr NumberField kFontSize{{"fontSize"}, 20, 0, 1e5, true};
inline constexpr NumberField kLineHeight{{"lineHeight"}, 0, 0, 100};
inline constexpr TextField kCssFont{{"font"}};  // in the oldest files, for family and size
inline constexpr ChoiceField<Alignment> kTextAlign{{"textAlign"}, kTextAlignments};
inline constexpr ChoiceField<Alignment> kVerticalAlign{{"verticalAlign"}, kVerticalAlignments};
inline constexpr FlagField kAutoResize{{"autoResize"}, true};

inline constexpr TextField kFileId{{"fileId"}};
inline constexpr TextField kMermaidText{{"customData"}, false, "mermaidText"};

// Excalidraw's programming interface takes these, and a file does not.
inline constexpr Field kShorthandChildren{"children"};
inline constexpr TextField kShorthandStart{{"start"}, false, "id"};
inline constexpr TextField kShorthandEnd{{"end"}, false, "id"};
inline constexpr TextField kShorthandLabel{{"label"}, false, "text"};

}  // namespace field
}  // namespace vc::drawing
