// mingw keeps a thread's `thread_local` objects in memory that it frees before their destructors
// run (GCC bug 83562). Both hang on thread keys, which end in the order of their making, so this
// takes over the destructors with a key that is made first.

#include <pthread.h>

#include <memory>

namespace vc::platform {
namespace {

struct ThreadCleanup {
  void (*destroy)(void*);
  void* object;
  ThreadCleanup* earlier;
};

pthread_key_t cleanup_key;

void run_thread_cleanups(void* latest) {
  while (latest != nullptr) {
    const std::unique_ptr<ThreadCleanup> cleanup(static_cast<ThreadCleanup*>(latest));
    cleanup->destroy(cleanup->object);
    latest = cleanup->earlier;
  }
}

[[gnu::constructor(101)]] void make_cleanup_key() {
  ::pthread_key_create(&cleanup_key, run_thread_cleanups);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the compiler calls it by this name
extern "C" int __cxa_thread_atexit(void (*destroy)(void*), void* object,
                                   void* /*library*/) noexcept {
  auto* const earlier = static_cast<ThreadCleanup*>(::pthread_getspecific(cleanup_key));
  return ::pthread_setspecific(cleanup_key, new ThreadCleanup{destroy, object, earlier});
}

}  // namespace vc::platform
