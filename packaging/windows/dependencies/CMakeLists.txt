# Turns the unpacked packages into one prefix in which the program's build finds all it needs.
# The libraries' own build systems would make much that is never linked, at several times the cost.
#   CONDA    the prefix of conda-packages.txt
#   SOURCES  a folder for each of debian-sources.sha256, by its package's name
cmake_minimum_required(VERSION 3.25)
project(vaultcarver_windows_dependencies LANGUAGES C CXX)

set(PREFIX "${CMAKE_INSTALL_PREFIX}")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PREFIX}/lib")
include_directories("${PREFIX}/include")
add_compile_options(-O1 -w -ffp-contract=off)
add_compile_definitions(NDEBUG)

# describe(NAME VERSION LIBRARIES [FLAGS]): what pkg-config says of it.
function(describe name version libraries)
  file(WRITE "${PREFIX}/lib/pkgconfig/${name}.pc"
       "Name: ${name}\nDescription: ${name}\nVersion: ${version}\n"
       "Libs: -L${PREFIX}/lib ${libraries}\nCflags: -I${PREFIX}/include ${ARGN}\n")
endfunction()

# export_target(PACKAGE [PROPERTY VALUE]...): what find_package says of it.
function(export_target package)
  set(folder "${PREFIX}/lib/cmake/${package}")
  list(JOIN ARGN " " properties)
  file(WRITE "${folder}/${package}Config.cmake"
       "add_library(${package}::${package} INTERFACE IMPORTED)\n"
       "set_target_properties(${package}::${package} PROPERTIES\n"
       "  INTERFACE_INCLUDE_DIRECTORIES \"${PREFIX}/include\" ${properties})\n")
  file(WRITE "${folder}/${package}ConfigVersion.cmake" "set(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
endfunction()

include(prebuilt.cmake)
include(text.cmake)

file(COPY "${SOURCES}/nlohmann-json3/include/nlohmann" "${SOURCES}/fmtlib/include/fmt"
          "${SOURCES}/spdlog/include/spdlog" "${SOURCES}/yaml-cpp/include/yaml-cpp"
          "${SOURCES}/utf8proc/utf8proc.h" "${SOURCES}/snowball/include/libstemmer.h"
     DESTINATION "${PREFIX}/include")
export_target(nlohmann_json)
export_target(spdlog INTERFACE_COMPILE_DEFINITIONS SPDLOG_FMT_EXTERNAL)

add_library(fmt STATIC "${SOURCES}/fmtlib/src/format.cc")
export_target(fmt INTERFACE_LINK_LIBRARIES "\"${PREFIX}/lib/libfmt.a\""
              INTERFACE_COMPILE_DEFINITIONS UTF8PROC_STATIC)  # here, so the precompiled headers have it

add_library(utf8proc STATIC "${SOURCES}/utf8proc/utf8proc.c")
target_compile_definitions(utf8proc PRIVATE UTF8PROC_STATIC)
describe(libutf8proc 2.8.0 -lutf8proc)

# Only its parser, as one unit.
set(yaml binary directives exceptions exp null parser regex_yaml scanner scanscalar scantag scantoken
         simplekey singledocparser stream tag depthguard)
list(TRANSFORM yaml REPLACE ".+" "${SOURCES}/yaml-cpp/src/\\0.cpp")
add_library(yaml-cpp STATIC ${yaml})
set_target_properties(yaml-cpp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
describe(yaml-cpp 0.7.0 -lyaml-cpp)

# Snowball first builds a compiler, for this machine, which writes the stemmers.
add_custom_target(stemmer ALL
  COMMAND make -s snowball CFLAGS=-O0
  COMMAND make -s libstemmer.a CFLAGS=-O1 CC=${CMAKE_C_COMPILER} AR=${CMAKE_AR}
  COMMAND ${CMAKE_COMMAND} -E copy libstemmer.a "${PREFIX}/lib"
  WORKING_DIRECTORY "${SOURCES}/snowball")
