// The keys under which an element keeps what Excalidraw has no field for.
#pragma once

#include <string_view>

namespace vc::drawing::tags {

inline constexpr std::string_view kName = "id";            // the caller's id
inline constexpr std::string_view kFormerId = "formerId";  // by which callers know it
inline constexpr std::string_view kOrder = "order";        // its place among the caller's items
inline constexpr std::string_view kColor = "color";        // as the caller spelt it
inline constexpr std::string_view kLabel = "label";     // where no text element holds it as given
inline constexpr std::string_view kFile = "file";       // an image that a plain file has copied
inline constexpr std::string_view kLayout = "layout";   // the options that placed it
inline constexpr std::string_view kPlaced = "placed";   // where they placed it
inline constexpr std::string_view kSource = "source";   // a digest of what a note made of it
inline constexpr std::string_view kAsked = "asked";     // the layout that its notes asked for
inline constexpr std::string_view kInventory = "roll";  // a digest of each item that the notes gave
inline constexpr std::string_view kLabelOf = "labelOf";    // the shape that a loose text names
inline constexpr std::string_view kRequest = "request";    // what was asked of the notes, as JSON
inline constexpr std::string_view kNotation = "notation";  // that it was written in
inline constexpr std::string_view kCard = "card";  // the type of canvas item that it stands in for
inline constexpr std::string_view kShape = "shape";  // one that Excalidraw lacks, or kBoxShape
inline constexpr std::string_view kBoxShape = "frame";
inline constexpr std::string_view kPart = "part";  // its role in the element that it belongs to
inline constexpr std::string_view kOwner = "of";   // the id of that element
inline constexpr std::string_view kDirection = "direction";  // of the flow within a frame
inline constexpr std::string_view kTint = "tint";            // a colour that nobody asked for
inline constexpr std::string_view kSize = "size";            // shared with the nodes of its kind
inline constexpr std::string_view kHeads =
    "heads";  // as asked, where Excalidraw has only their like

// Of sequence diagrams, Gantt charts and timelines.
inline constexpr std::string_view kMark = "mark";  // a digest of the style that its chart gave it
inline constexpr std::string_view kRole =
    "role";  // what it is in the chart: one of these, or a step
inline constexpr std::string_view kParticipantRole = "participant";
inline constexpr std::string_view kBoxRole = "box";
inline constexpr std::string_view kNodeRole = "node";
inline constexpr std::string_view kBox = "box";            // that a participant is in
inline constexpr std::string_view kChartText = "mermaid";  // from which the chart is drawn

}  // namespace vc::drawing::tags
