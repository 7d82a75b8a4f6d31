// Preloaded into the server, to make a local folder behave as a network share does. SHARE holds
// any of these words:
//   smb       a rename onto a file that this process has open fails, and removes that file
//   hostile   so does every rename onto a note, as if another program had it open
//   nolinks   there are no hard links
//   stuck     after such a removal, no rename works any more
//   deaf      watches are accepted, and tell of no change
// Names can never be exchanged.
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int has_removed;

static int share_is(const char* word) {
  return strstr(getenv("SHARE"), word) != NULL;
}

static int fail(int error) {
  errno = error;
  return -1;
}

static int is_open_here(const struct stat* file) {
  DIR* descriptors = opendir("/proc/self/fd");
  int found = 0;
  for (const struct dirent* entry; (entry = readdir(descriptors)) != NULL;) {
    struct stat held;
    found |= fstatat(dirfd(descriptors), entry->d_name, &held, 0) == 0 &&
             held.st_dev == file->st_dev && held.st_ino == file->st_ino;
  }
  closedir(descriptors);
  return found;
}

int renameat2(int from_folder, const char* from, int to_folder, const char* to, unsigned flags) {
  if (flags & RENAME_EXCHANGE) return fail(EINVAL);
  if (has_removed && share_is("stuck")) return fail(EIO);
  struct stat target;
  if (flags == 0 && fstatat(to_folder, to, &target, 0) == 0 &&
      ((share_is("smb") && is_open_here(&target)) || (share_is("hostile") && strstr(to, ".md")))) {
    unlinkat(to_folder, to, 0);
    has_removed = 1;
    return fail(ENOENT);
  }
  return (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, flags);
}

int renameat(int from_folder, const char* from, int to_folder, const char* to) {
  return renameat2(from_folder, from, to_folder, to, 0);
}

int inotify_add_watch(int queue, const char* path, uint32_t mask) {
  return (int)syscall(SYS_inotify_add_watch, queue, path, share_is("deaf") ? IN_DELETE_SELF : mask);
}

int linkat(int from_folder, const char* from, int to_folder, const char* to, int flags) {
  if (share_is("nolinks")) return fail(EPERM);
  return (int)syscall(SYS_linkat, from_folder, from, to_folder, to, flags);
}
