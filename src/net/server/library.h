// cpp-httplib as we configure it. Slow to compile: only for this folder's sources.
#pragma once

#define CPPHTTPLIB_OPENSSL_SUPPORT
#define CPPHTTPLIB_ZLIB_SUPPORT
#define CPPHTTPLIB_LISTEN_BACKLOG 1024
#include <httplib.h>
