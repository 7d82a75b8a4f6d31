#pragma once

#include <cstdint>
#include <utility>

namespace vc::platform {

// A descriptor or a HANDLE. It means something only inside platform/.
enum class NativeHandle : std::intptr_t { none = -1 };

// Something that is open: a file, a folder, a pipe. Closing a file gives up its lease and its lock.
class Handle {
 public:
  Handle() = default;
  explicit Handle(NativeHandle native) : native_(native) {}
  Handle(Handle&& other) noexcept : native_(std::exchange(other.native_, NativeHandle::none)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(native_, other.native_);
    return *this;
  }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle();

  NativeHandle native() const { return native_; }
  bool is_open() const { return native_ != NativeHandle::none; }

 private:
  NativeHandle native_ = NativeHandle::none;
};

}  // namespace vc::platform
