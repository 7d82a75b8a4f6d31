# How a folder becomes a target.

# Two precompiled headers serve every target: one with JSON and one without.
set(VAULTCARVER_STANDARD_HEADERS
    <algorithm> <array> <atomic> <chrono> <cstdint> <functional> <map> <memory> <mutex> <optional>
    <set> <span> <string> <string_view> <unordered_map> <unordered_set> <utility> <variant>
    <vector> <fmt/format.h>)

function(vaultcarver_precompile name)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/pch/${name}.cpp" CONTENT "")
  add_library(${name} OBJECT "${PROJECT_BINARY_DIR}/pch/${name}.cpp")
  target_link_libraries(${name} PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
  target_precompile_headers(${name} PRIVATE ${VAULTCARVER_STANDARD_HEADERS} ${ARGN})
endfunction()

vaultcarver_precompile(pch_standard)
vaultcarver_precompile(pch_json <nlohmann/json.hpp>)

# Parts of large libraries that are units of their own, so that the cores share the work.
# These are regular expressions: with .+ every folder is one, which suits editing.
if(NOT DEFINED VAULTCARVER_OWN_UNITS)
  set(VAULTCARVER_OWN_UNITS drawing/layout drawing/render notes/index notes/search src/net/server)
endif()
list(JOIN VAULTCARVER_OWN_UNITS "|" VAULTCARVER_OWN_UNITS)

set(VAULTCARVER_OPTIMISED "" CACHE STRING "A regular expression for units to compile with -O1")

# Replaces the sources listed in VARIABLE by one file for the library, which includes them. Most of
# a compile goes on the same templates every time, so this builds several times faster. CMake's
# own unity files hold absolute paths, which would defeat ccache across checkouts.
function(vaultcarver_unify variable)
  if(NOT VAULTCARVER_UNITY)
    return()
  endif()
  set(units "")
  foreach(source ${${variable}})
    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${source}")
    get_filename_component(folder "${path}" DIRECTORY)
    string(REGEX MATCH "^(${VAULTCARVER_OWN_UNITS}|tests/[^/]+|src/[^/]+|[^/]+)" folder "${folder}")
    string(REPLACE "/" "." unit "${folder}")
    list(APPEND units ${unit})
    string(APPEND includes_${unit} "#include \"${path}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES units)
  foreach(unit ${units})
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/unity/${unit}.cpp" CONTENT "${includes_${unit}}")
    if(unit MATCHES "^(${VAULTCARVER_OPTIMISED})$")
      set_source_files_properties("${PROJECT_BINARY_DIR}/unity/${unit}.cpp"
                                  PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
  list(TRANSFORM units REPLACE ".+" "${PROJECT_BINARY_DIR}/unity/\\0.cpp")
  set(${variable} ${units} PARENT_SCOPE)
endfunction()

# vaultcarver_library(NAME [JSON] [EXCLUDE regex]): every source below this folder, as vc_NAME.
function(vaultcarver_library name)
  cmake_parse_arguments(ARG "JSON" "EXCLUDE" "" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  if(ARG_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX "${ARG_EXCLUDE}")
  endif()
  vaultcarver_unify(sources)
  add_library(vc_${name} STATIC ${sources})
  target_include_directories(vc_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  if(ARG_JSON)
    target_precompile_headers(vc_${name} REUSE_FROM pch_json)
  else()
    target_precompile_headers(vc_${name} REUSE_FROM pch_standard)
  endif()
endfunction()
