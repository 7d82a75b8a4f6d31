// This file has never been compiled: only a Mac has its header.

#include "platform/macos/event_stream.h"

#include <CoreServices/CoreServices.h>

namespace vc::platform {
namespace {

void deliver_tree_events(ConstFSEventStreamRef /*stream*/, void* listener, std::size_t count,
                         void* paths, const FSEventStreamEventFlags* flags,
                         const FSEventStreamEventId* /*ids*/) {
  constexpr FSEventStreamEventFlags kLoss =
      kFSEventStreamEventFlagMustScanSubDirs | kFSEventStreamEventFlagRootChanged |
      kFSEventStreamEventFlagMount | kFSEventStreamEventFlagUnmount;
  constexpr FSEventStreamEventFlags kNewName = kFSEventStreamEventFlagItemCreated |
                                               kFSEventStreamEventFlagItemRemoved |
                                               kFSEventStreamEventFlagItemRenamed;
  const TreeListener& tell = *static_cast<TreeListener*>(listener);
  for (std::size_t i = 0; i < count; ++i) {
    const char* path = static_cast<char**>(paths)[i];
    if ((flags[i] & kLoss) != 0) {
      tell(path, TreeEvent::loss);
    } else if ((flags[i] & kFSEventStreamEventFlagItemIsDir) == 0) {
      tell(path, TreeEvent::file);
    } else if ((flags[i] & kNewName) != 0) {
      tell(path, TreeEvent::folder);
    }
  }
}

}  // namespace

std::shared_ptr<void> listen_to_trees(const std::vector<std::string>& roots,
                                      TreeListener listener) {
  CFMutableArrayRef paths = ::CFArrayCreateMutable(nullptr, 0, &kCFTypeArrayCallBacks);
  for (const std::string& root : roots) {
    CFStringRef path = ::CFStringCreateWithFileSystemRepresentation(nullptr, root.c_str());
    ::CFArrayAppendValue(paths, path);
    ::CFRelease(path);
  }
  const auto kept = std::make_shared<TreeListener>(std::move(listener));
  FSEventStreamContext context{.info = kept.get()};
  FSEventStreamRef stream = ::FSEventStreamCreate(
      nullptr, deliver_tree_events, &context, paths, kFSEventStreamEventIdSinceNow, 0,
      kFSEventStreamCreateFlagFileEvents | kFSEventStreamCreateFlagNoDefer |
          kFSEventStreamCreateFlagWatchRoot);
  ::CFRelease(paths);
  if (stream == nullptr) return nullptr;

  dispatch_queue_t queue = ::dispatch_queue_create("vaultcarver.events", DISPATCH_QUEUE_SERIAL);
  ::FSEventStreamSetDispatchQueue(stream, queue);
  const bool has_started = ::FSEventStreamStart(stream) != 0;
  const std::shared_ptr<void> running(stream, [stream, queue, kept, has_started](void* /*same*/) {
    if (has_started) ::FSEventStreamStop(stream);
    ::FSEventStreamInvalidate(stream);
    ::dispatch_sync_f(queue, nullptr, [](void* /*nothing*/) {});  // a call may be under way
    ::FSEventStreamRelease(stream);
    ::dispatch_release(queue);
  });
  return has_started ? running : nullptr;
}

}  // namespace vc::platform
