#include "notes/index/store/segment.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace vc::notes {
namespace {

// A file in an image. Its texts follow those of the file before.
struct FileRecord {
  IndexedFile file;  // without its texts
  std::uint32_t path_size;
  std::uint32_t key_size;  // 0 if it is the path
  std::uint64_t facts_size;
};

std::string_view keep_in(std::vector<std::vector<char>>& chunks, std::string_view bytes) {
  constexpr std::size_t kSmallestChunk = 256;
  constexpr std::size_t kLargestChunk = std::size_t{1} << 18;
  if (chunks.empty() || chunks.back().capacity() - chunks.back().size() < bytes.size()) {
    const std::size_t doubled = chunks.empty() ? kSmallestChunk : 2 * chunks.back().capacity();
    chunks.emplace_back().reserve(std::max(bytes.size(), std::min(doubled, kLargestChunk)));
  }
  std::vector<char>& chunk = chunks.back();
  chunk.insert(chunk.end(), bytes.begin(), bytes.end());
  return {chunk.data() + chunk.size() - bytes.size(), bytes.size()};
}

std::vector<std::string_view> views_of_chunks(const std::vector<std::vector<char>>& chunks) {
  std::vector<std::string_view> views;
  views.reserve(chunks.size());
  for (const std::vector<char>& chunk : chunks) views.emplace_back(chunk.data(), chunk.size());
  return views;
}

// The texts of the files in an image lie end to end.
std::string_view from_to(std::string_view first, std::string_view last) {
  return {first.data(), last.data() + last.size()};
}

std::string_view take_front(std::string_view& text, std::size_t size) {
  return std::exchange(text, text.substr(size)).substr(0, size);
}

}  // namespace

Segment::Segment(ImageReader image, std::shared_ptr<const void> owner)
    : image_owner_(std::move(owner)), by_path_(image), note_lengths_(image) {
  std::string_view names = image.next_bytes();
  std::string_view facts = image.next_bytes();
  files_.reserve(by_path_.size());
  for (const FileRecord& record : image.next<FileRecord>()) {
    IndexedFile& file = files_.emplace_back(record.file);
    file.path = take_front(names, record.path_size);
    file.key = record.key_size == 0 ? file.path : take_front(names, record.key_size);
    file.facts = take_front(facts, record.facts_size);
  }
  for (Postings& postings : postings_) postings = Postings(image);
}

bool Segment::with_image(
    const std::function<bool(std::span<const std::string_view>)>& write) const {
  std::vector<FileRecord> records;
  records.reserve(files_.size());
  for (const IndexedFile& file : files_) {
    const std::size_t key_size = file.key == file.path ? 0 : file.key.size();
    records.push_back({file, static_cast<std::uint32_t>(file.path.size()),
                       static_cast<std::uint32_t>(key_size), file.facts.size()});
    IndexedFile& bare = records.back().file;
    bare.path = bare.key = bare.facts = {};
  }
  ImageWriter image;
  image.add(by_path_.items());
  image.add(note_lengths_.items());
  if (image_owner_) {
    image.add_joined({from_to(files_.front().path, files_.back().key)});
    image.add_joined({from_to(files_.front().facts, files_.back().facts)});
  } else {
    image.add_joined(views_of_chunks(names_));
    image.add_joined(views_of_chunks(facts_));
  }
  image.add<FileRecord>(records);
  for (const Postings& postings : postings_) postings.write_to(image);
  return write(image.pieces());
}

void Segment::add_file(IndexedFile file) {
  file.path = keep_in(names_, file.path);
  file.key = file.key == file.path ? file.path : keep_in(names_, file.key);
  file.facts = keep_in(facts_, file.facts);
  files_.push_back(file);
  const bool searched = file.type == FileType::note && !file.hidden && !file.excluded;
  note_lengths_.push_back(searched ? file.words + 1 : 0);
}

void Segment::seal() {
  files_.shrink_to_fit();
  note_lengths_.shrink_to_fit();
  std::vector<FileId> ids(files_.size());
  std::iota(ids.begin(), ids.end(), 0);
  const auto path_of = [&](FileId file) { return files_[file].path; };
  if (!std::ranges::is_sorted(ids, {}, path_of)) std::ranges::sort(ids, {}, path_of);
  by_path_ = StoredArray(std::move(ids));
}

std::span<const FileId> Segment::from_path(std::string_view path) const {
  const std::span<const FileId> all = by_path_.items();
  return {std::ranges::partition_point(all, [&](FileId id) { return files_[id].path < path; }),
          all.end()};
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
