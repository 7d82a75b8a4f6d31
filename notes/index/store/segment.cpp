#include "notes/index/store/segment.h"

#include <algorithm>
#include <numeric>

namespace vc::notes {

std::string_view Segment::keep(std::string_view bytes) {
  constexpr std::size_t kSmallestChunk = 256;
  constexpr std::size_t kLargestChunk = std::size_t{1} << 18;
  if (storage_.empty() || storage_.front().capacity() - storage_.front().size() < bytes.size()) {
    const std::size_t doubled = storage_.empty() ? kSmallestChunk : 2 * storage_.front().capacity();
    storage_.emplace_front().reserve(std::max(bytes.size(), std::min(doubled, kLargestChunk)));
  }
  std::string& chunk = storage_.front();
  return std::string_view(chunk.append(bytes)).substr(chunk.size() - bytes.size());
}

void Segment::add_file(IndexedFile file) {
  file.path = keep(file.path);
  file.key = file.key == file.path ? file.path : keep(file.key);
  file.facts = keep(file.facts);
  files_.push_back(file);
  const bool searched = file.type == FileType::note && !file.hidden && !file.excluded;
  note_lengths_.push_back(searched ? file.words + 1 : 0);
}

void Segment::seal() {
  files_.shrink_to_fit();
  note_lengths_.shrink_to_fit();
  by_path_.resize(files_.size());
  std::iota(by_path_.begin(), by_path_.end(), 0);
  std::ranges::sort(by_path_, {}, [&](FileId file) { return files_[file].path; });
}

std::span<const FileId> Segment::from_path(std::string_view path) const {
  return {std::ranges::partition_point(by_path_, [&](FileId id) { return files_[id].path < path; }),
          by_path_.end()};
}

std::span<const FileId> Segment::starting_with(std::string_view prefix) const {
  const std::span<const FileId> rest = from_path(prefix);
  return {rest.begin(), std::ranges::partition_point(rest, [&](FileId file) {
            return files_[file].path.starts_with(prefix);
          })};
}

std::optional<FileId> Segment::find(std::string_view path) const {
  const std::span<const FileId> rest = from_path(path);
  if (rest.empty() || files_[rest.front()].path != path) return std::nullopt;
  return rest.front();
}

}  // namespace vc::notes
