#pragma once

#include <memory>
#include <string_view>

#include "platform/handle.h"

namespace vc::platform {

// A file's bytes in memory that the system shares among processes and may take back. They stay as
// they were, whoever overwrites, shortens or removes the file. Safe to use from any thread.
class MappedFile {
 public:
  MappedFile() = default;
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  virtual ~MappedFile() = default;

  virtual std::string_view bytes() const = 0;

  // After one pass over all of it: the pages leave this process until they are read again.
  virtual void release_pages() const = 0;
};

// `file` is open for reading only. Null where the system cannot keep that promise; the file is
// then left with the caller, to be read.
std::unique_ptr<MappedFile> map_file(Handle& file);

}  // namespace vc::platform
