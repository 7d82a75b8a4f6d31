#pragma once

// What the system knows of the running program and its user.

#include <cstddef>
#include <string>
#include <vector>

#include "platform/file_info.h"

namespace vc::platform {

// The first thing in `main`. Gives the arguments after the program's name, in UTF-8. From then on
// a reader that has gone away is an error to handle, and does not end the process.
std::vector<std::string> start_process(int count, char** arguments);

// Absolute; empty where the system does not tell.
std::string program_path();

// An absolute path as `Disk` gives it, a location, always starts with a slash. On Windows it reads
// "/C:/Notes" or "/UNC:/server/share", and people and other programs know it as "C:/Notes" or
// "//server/share". Elsewhere the two are the same.
std::string shown_path(const std::string& location);

// The location of a path that may be relative and need not exist. As far as it does exist, without
// symbolic links.
std::string absolute_location(const std::string& path);

// Each as NAME=VALUE.
std::vector<std::string> environment();
void set_variable(const std::string& name, const std::string& value);

// Where this user's programs keep their state, their data, and what they can make again.
std::string state_home();
std::string data_home();
std::string cache_home();

bool belongs_to_us(const FileInfo& file);

// `count` bytes from the system's secure source, as twice as many hex digits.
std::string random_hex(std::size_t count);

}  // namespace vc::platform
