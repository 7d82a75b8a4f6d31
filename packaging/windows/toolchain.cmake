# Builds for 64-bit Windows with Debian's mingw-w64, against the libraries that
# scripts/lib/windows.sh has put in VAULTCARVER_WINDOWS_PREFIX.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_AR x86_64-w64-mingw32-ar CACHE STRING "")
set(CMAKE_RANLIB x86_64-w64-mingw32-ranlib CACHE STRING "")
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# Clang and LLD, with mingw's C++ library: GNU's assembler and linker take minutes over our units.
set(mingw /usr/lib/gcc/x86_64-w64-mingw32/12-posix)
set(CMAKE_CXX_COMPILER clang++-19 --target=x86_64-w64-mingw32 -femulated-tls -Qunused-arguments
    -nostdinc++ -isystem${mingw}/include/c++ -isystem${mingw}/include/c++/x86_64-w64-mingw32
    -Xclang -fno-pch-timestamp -fuse-ld=lld -L${mingw}
    -D__CPUID_H)  # Clang's cpuid.h and mingw's intrin.h define the same function
set(CMAKE_CXX_STANDARD_LIBRARIES -pthread CACHE STRING "")

set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES VAULTCARVER_WINDOWS_PREFIX)
set(CMAKE_FIND_ROOT_PATH "${VAULTCARVER_WINDOWS_PREFIX}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_PREFIX_PATH /)
set(PKG_CONFIG_USE_CMAKE_PREFIX_PATH OFF)
set(ENV{PKG_CONFIG_LIBDIR} "${VAULTCARVER_WINDOWS_PREFIX}/lib/pkgconfig")
set(ENV{PKG_CONFIG_PATH} "")
