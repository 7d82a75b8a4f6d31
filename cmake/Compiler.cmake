# Language level, warnings and sanitizers for every target.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# A debug build is for editing, where one file at a time is quicker.
if(CMAKE_BUILD_TYPE STREQUAL "Debug")
  option(VAULTCARVER_UNITY "Compile each folder as one unit" OFF)
else()
  option(VAULTCARVER_UNITY "Compile each folder as one unit" ON)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE_PROGRAM}")
endif()

# Designated initialisers leave members out on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual
                    -Wimplicit-fallthrough -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # At -O2, g++ 12 raises these falsely inside std::string, std::vector and std::optional.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-array-bounds
                      -Wno-stringop-overflow -Wno-stringop-overread -Wno-free-nonheap-object)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options(-Wno-deprecated-declarations)  # raised inside libstdc++ 12's stable_sort
endif()
if(VAULTCARVER_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-subobject-linkage)  # it takes an included source file for a header
  # Collecting garbage before the heap has a gigabyte costs a tenth of the time, and frees little.
  add_compile_options(--param=ggc-min-heapsize=1048576)
endif()
if(VAULTCARVER_WERROR)
  add_compile_options(-Werror)
endif()

# A fused multiply-add rounds differently, and a drawing must have the same bytes on any machine.
add_compile_options(-ffp-contract=off)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_link_options(LINKER:--as-needed)
endif()

if(WIN32)
  add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN)
  # libstdc++ 12's own semaphore can miss its wake-up here, and a std::stop_callback then never ends.
  add_compile_definitions(_GLIBCXX_USE_POSIX_SEMAPHORE)
  # The same stack as on Linux, for every thread: the limits on nesting count on it.
  add_link_options(-static LINKER:--stack,8388608)
  # GNU ar takes half a minute over each of our units.
  set(CMAKE_AR llvm-ar-19)
  set(CMAKE_RANLIB llvm-ranlib-19)
endif()

if(VAULTCARVER_SANITIZE)
  add_compile_options(-fsanitize=${VAULTCARVER_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${VAULTCARVER_SANITIZE})
endif()
