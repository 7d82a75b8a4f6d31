// A mapping alone would show another program's writes, and end the process if the file were cut
// short. So each is held under a lease, which makes a writer wait until we have taken a copy.
#include "platform/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <future>
#include <mutex>
#include <set>
#include <thread>

#include "platform/posix/descriptor.h"

namespace vc::platform {
namespace {

class LeasedMapping;

// The mappings that still follow their files, and the thread that hears of writers.
struct LeaseWatch {
  LeaseWatch();
  [[noreturn]] void listen(std::promise<pid_t> listening);

  std::mutex mutex;
  std::set<LeasedMapping*> mappings;
  pid_t thread = 0;
};

LeaseWatch& lease_watch() {
  static auto* const kWatch = new LeaseWatch();  // never destroyed, as its thread never ends
  return *kWatch;
}

class LeasedMapping final : public MappedFile {
 public:
  LeasedMapping(Handle file, void* start, std::size_t size)
      : file_(std::move(file)), start_(start), size_(size) {}
  LeasedMapping(const LeasedMapping&) = delete;
  LeasedMapping& operator=(const LeasedMapping&) = delete;

  ~LeasedMapping() override {
    const std::lock_guard lock(lease_watch().mutex);
    lease_watch().mappings.erase(this);
    ::munmap(start_, size_);
  }

  std::string_view bytes() const override { return {static_cast<const char*>(start_), size_}; }

  void release_pages() const override {
    const std::lock_guard lock(lease_watch().mutex);
    if (file_.is_open()) ::madvise(start_, size_, MADV_DONTNEED);
  }

  // If a writer is waiting, puts a copy at the same address and lets it go on.
  bool yield_to_writer() {
    if (::fcntl(descriptor_of(file_), F_GETLEASE) == F_RDLCK) return false;
    void* copy = ::mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED) return false;
    std::memcpy(copy, start_, size_);
    if (::mremap(copy, size_, size_, MREMAP_MAYMOVE | MREMAP_FIXED, start_) == MAP_FAILED) {
      ::munmap(copy, size_);
      return false;
    }
    ::fcntl(descriptor_of(file_), F_SETLEASE, F_UNLCK);
    file_ = {};
    return true;
  }

 private:
  Handle file_;
  void* start_;
  std::size_t size_;
};

LeaseWatch::LeaseWatch() {
  std::promise<pid_t> listening;
  std::future<pid_t> started = listening.get_future();
  std::thread(&LeaseWatch::listen, this, std::move(listening)).detach();
  thread = started.get();
}

void LeaseWatch::listen(std::promise<pid_t> listening) {
  sigset_t lease_signal;
  sigemptyset(&lease_signal);
  sigaddset(&lease_signal, SIGIO);
  ::pthread_sigmask(SIG_BLOCK, &lease_signal, nullptr);
  listening.set_value(::gettid());
  while (true) {
    ::sigwaitinfo(&lease_signal, nullptr);
    const std::lock_guard lock(mutex);
    std::erase_if(mappings, [](LeasedMapping* mapping) { return mapping->yield_to_writer(); });
  }
}

}  // namespace

std::unique_ptr<MappedFile> map_file(Handle& file) {
  LeaseWatch& watch = lease_watch();
  const std::lock_guard lock(watch.mutex);
  const int descriptor = descriptor_of(file);
  const f_owner_ex listener{.type = F_OWNER_TID, .pid = watch.thread};
  if (::fcntl(descriptor, F_SETOWN_EX, &listener) != 0 ||
      ::fcntl(descriptor, F_SETLEASE, F_RDLCK) != 0) {
    return nullptr;
  }
  const auto size = static_cast<std::size_t>(::lseek(descriptor, 0, SEEK_END));
  void* start = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor, 0);
  if (start == MAP_FAILED) {
    ::fcntl(descriptor, F_SETLEASE, F_UNLCK);
    return nullptr;
  }
  auto mapping = std::make_unique<LeasedMapping>(std::move(file), start, size);
  watch.mappings.insert(mapping.get());
  return mapping;
}

}  // namespace vc::platform
