cmake_minimum_required(VERSION 3.22)
project(vaultcarver VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "An MCP server that lets an AI agent work safely in an Obsidian vault")

option(VAULTCARVER_TESTS "Build the tests and benchmarks" OFF)
option(VAULTCARVER_WERROR "Treat warnings as errors" OFF)
set(VAULTCARVER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(GNUInstallDirs)
include(Compiler)
include(Dependencies)
include(Targets)

# Each folder uses only those before it.
foreach(folder base platform policy vault notes query drawing structure src)
  add_subdirectory(${folder})
endforeach()

if(WIN32)
  add_subdirectory(packaging/windows)
else()
  add_subdirectory(packaging)
endif()

if(VAULTCARVER_TESTS AND WIN32)
  add_subdirectory(tests/windows)
elseif(VAULTCARVER_TESTS)
  enable_testing()
  add_subdirectory(tests)
  if(NOT VAULTCARVER_SANITIZE)
    add_subdirectory(bench)
  endif()
endif()
