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

# vaultcarver_library(NAME [JSON] [EXCLUDE regex]): every source below this folder, as vc_NAME.
function(vaultcarver_library name)
  cmake_parse_arguments(ARG "JSON" "EXCLUDE" "" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  if(ARG_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX "${ARG_EXCLUDE}")
  endif()
  add_library(vc_${name} STATIC ${sources} "${PROJECT_BINARY_DIR}/pch/pch_standard.cpp")
  target_include_directories(vc_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  if(ARG_JSON)
    target_precompile_headers(vc_${name} REUSE_FROM pch_json)
  else()
    target_precompile_headers(vc_${name} REUSE_FROM pch_standard)
  endif()
endfunction()
