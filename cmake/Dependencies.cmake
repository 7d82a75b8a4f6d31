# Libraries that several folders use. A folder finds those that it alone needs.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(ZLIB REQUIRED)

# For what the build fetches. Every build folder of this user shares it, unless there is no home.
if(IS_ABSOLUTE "$ENV{XDG_CACHE_HOME}")
  set(VAULTCARVER_CACHE "$ENV{XDG_CACHE_HOME}/vaultcarver")
else()
  set(VAULTCARVER_CACHE "$ENV{HOME}/.cache/vaultcarver")
endif()
execute_process(COMMAND "${CMAKE_COMMAND}" -E make_directory "${VAULTCARVER_CACHE}" ERROR_QUIET)
execute_process(COMMAND "${CMAKE_COMMAND}" -E touch "${VAULTCARVER_CACHE}/writable"
                RESULT_VARIABLE cache_is_read_only ERROR_QUIET)
if(cache_is_read_only)
  set(VAULTCARVER_CACHE "${PROJECT_BINARY_DIR}/cache")
endif()
