#pragma once

#include <chrono>
#include <cstddef>

// Input past one of these is refused with `limit_exceeded`.
namespace vc::limits {

inline constexpr std::size_t kMiB = std::size_t{1} << 20;

inline constexpr std::size_t kRequestBytes = 32 * kMiB;
inline constexpr std::size_t kJsonDepth = 128;
inline constexpr std::size_t kNoteBytes = 16 * kMiB;
inline constexpr std::size_t kDrawingBytes = 64 * kMiB;  // decompressed
inline constexpr std::size_t kDrawingElements = 50'000;
inline constexpr std::size_t kFrontmatterBytes = kMiB;
inline constexpr std::size_t kFrontmatterDepth = 64;
inline constexpr std::chrono::seconds kRegexTimePerNote{1};
inline constexpr std::chrono::seconds kRegexTimePerCall{10};
inline constexpr std::size_t kNameRegexCharacters = 256;
inline constexpr std::size_t kGraphNodes = 2'000;
inline constexpr std::size_t kGraphEdges = 5'000;
inline constexpr std::size_t kBatchSteps = 1'000;
inline constexpr std::size_t kBatchNotes = 20'000;
inline constexpr std::size_t kQueryBytes = 256 * 1024UL;
inline constexpr std::size_t kExpressionDepth = 200;
inline constexpr std::chrono::seconds kQueryTime{10};
inline constexpr std::size_t kQueryRows = 1'000'000;
inline constexpr std::size_t kEmbedDepth = 5;
inline constexpr std::size_t kPicturePixels = 64'000'000;

// These cut a result short instead.
inline constexpr std::size_t kListedEntries = 100;
inline constexpr std::size_t kReplyCharacters = 50'000;
inline constexpr std::size_t kDiffCharacters = 20'000;

}  // namespace vc::limits
