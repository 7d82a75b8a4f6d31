// A segment's arrays laid end to end as they lie in memory, so that a mapped file serves as it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <forward_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace vc::notes {

// Each array follows its size in bytes, and starts at a multiple of this.
inline constexpr std::size_t kImageAlignment = sizeof(std::uint64_t);

template <typename T>
std::string_view bytes_of_array(std::span<const T> items) {
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= kImageAlignment);
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

// Copies nothing: what is added must outlive the pieces.
class ImageWriter {
 public:
  template <typename T>
  void add(std::span<const T> items) {
    add_joined({bytes_of_array(items)});
  }

  // As one array of bytes.
  void add_joined(const std::vector<std::string_view>& parts) {
    static constexpr std::string_view kZeros{"\0\0\0\0\0\0\0", kImageAlignment};
    std::uint64_t& size = sizes_.emplace_front(0);
    for (const std::string_view part : parts) size += part.size();
    pieces_.push_back(bytes_of_array<std::uint64_t>({&size, 1}));
    pieces_.insert(pieces_.end(), parts.begin(), parts.end());
    pieces_.push_back(kZeros.substr(0, -size % kImageAlignment));
  }

  std::span<const std::string_view> pieces() const { return pieces_; }

 private:
  std::forward_list<std::uint64_t> sizes_;
  std::vector<std::string_view> pieces_;
};

// Only for an image that this very program wrote, and that is known to be whole.
class ImageReader {
 public:
  explicit ImageReader(std::string_view image) : rest_(image) {}

  std::string_view next_bytes() {
    std::uint64_t size = 0;
    rest_.copy(reinterpret_cast<char*>(&size), sizeof size);
    const std::string_view bytes = rest_.substr(sizeof size, size);
    rest_ = rest_.substr(sizeof size + size + (-size % kImageAlignment));
    return bytes;
  }

  template <typename T>
  std::span<const T> next() {
    const std::string_view bytes = next_bytes();
    return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
  }

 private:
  std::string_view rest_;
};

// An array that is either filled here or lies in an image. Both are read at the same cost.
template <typename T>
class StoredArray {
 public:
  StoredArray() = default;
  explicit StoredArray(std::vector<T> items) : own_(std::move(items)), items_(own_) {}
  explicit StoredArray(ImageReader& image) : items_(image.next<T>()) {}
  StoredArray(StoredArray&&) noexcept = default;
  StoredArray& operator=(StoredArray&&) noexcept = default;
  StoredArray(const StoredArray&) = delete;
  StoredArray& operator=(const StoredArray&) = delete;
  ~StoredArray() = default;

  std::span<const T> items() const { return items_; }
  std::size_t size() const { return items_.size(); }
  const T& operator[](std::size_t index) const { return items_[index]; }
  const T& back() const { return items_.back(); }

  // The rest is not for one that lies in an image.
  T& writable(std::size_t index) { return own_[index]; }
  void push_back(T item) {
    own_.push_back(item);
    items_ = own_;
  }
  void resize(std::size_t size) {
    own_.resize(size);
    items_ = own_;
  }
  void shrink_to_fit() {
    own_.shrink_to_fit();
    items_ = own_;
  }

 private:
  std::vector<T> own_;
  std::span<const T> items_;
};

}  // namespace vc::notes
