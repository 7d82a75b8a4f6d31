// The words and arrows of a sequenceDiagram, which its reader and its writer share.
#pragma once

#include <optional>
#include <string_view>

#include "drawing/model/graph.h"

namespace vc::drawing::mermaid {

struct MessageArrow {
  std::string_view spelling;  // of the solid form
  EdgeHeads heads;
};

// The first with given heads is the usual way to write them.
inline constexpr MessageArrow kMessageArrows[] = {
    {"->>", {Arrowhead::none, Arrowhead::triangle}},
    {"<<->>", {Arrowhead::triangle, Arrowhead::triangle}},
    {"->", kNoHeads},
    {"-x", {Arrowhead::none, Arrowhead::bar}},
    {"-)", {Arrowhead::none, Arrowhead::arrow}},
    {"-|\\", {Arrowhead::none, Arrowhead::triangle}},
    {"-|/", {Arrowhead::none, Arrowhead::triangle}},
    {"-\\\\", {Arrowhead::none, Arrowhead::arrow}},
    {"-//", {Arrowhead::none, Arrowhead::arrow}},
    {"/|-", {Arrowhead::triangle, Arrowhead::none}},
    {"\\|-", {Arrowhead::triangle, Arrowhead::none}},
    {"//-", {Arrowhead::arrow, Arrowhead::none}},
    {"\\\\-", {Arrowhead::arrow, Arrowhead::none}}};

// The `type` in a participant's settings, and the shape that stands for it.
inline constexpr Named<NodeShape> kParticipantTypes[] = {
    {"participant", NodeShape::rectangle},  {"actor", NodeShape::actor},
    {"database", NodeShape::cylinder},      {"queue", NodeShape::pill},
    {"collections", NodeShape::subroutine}, {"control", NodeShape::hexagon},
    {"entity", NodeShape::ellipse},         {"boundary", NodeShape::parallelogram}};

// What divides a block of this kind; nothing if it has no branches.
std::string_view branch_word_of(std::string_view block);

// The keyword that `text` begins with, in lower case. No participant's name can begin with one.
std::optional<std::string_view> sequence_keyword_at(std::string_view text);

}  // namespace vc::drawing::mermaid
