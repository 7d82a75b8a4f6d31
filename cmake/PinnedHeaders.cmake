# Header-only libraries at one exact release, kept in the user's cache.

set(VAULTCARVER_PINNED_HEADERS "" CACHE PATH
    "For offline builds: an include folder that holds the pinned releases of cpp-httplib and jwt-cpp")
find_program(VAULTCARVER_CONDA NAMES micromamba mamba conda)

# vaultcarver_pinned_headers(RESULT PACKAGE VERSION URL FILE=SHA256...) sets RESULT to their include
# folder. They come from conda-forge where a client for it is at hand, else from the makers' URL.
function(vaultcarver_pinned_headers result package version url)
  set(folder "${VAULTCARVER_PINNED_HEADERS}")
  if(NOT folder)
    set(prefix "${VAULTCARVER_CACHE}/${package}-${version}")
    set(folder "${prefix}/include")
    file(LOCK "${prefix}.lock" GUARD FUNCTION)
    if(VAULTCARVER_CONDA AND NOT EXISTS "${folder}")
      execute_process(COMMAND "${VAULTCARVER_CONDA}" create --yes --quiet --no-deps --prefix "${prefix}"
                              --override-channels --channel conda-forge "${package}=${version}"
                      OUTPUT_QUIET)
    endif()
  endif()
  foreach(pin IN LISTS ARGN)
    string(REGEX MATCH "(.+)=(.+)" pin "${pin}")
    set(name "${CMAKE_MATCH_1}")
    set(wanted "${CMAKE_MATCH_2}")
    if(NOT EXISTS "${folder}/${name}" AND NOT VAULTCARVER_PINNED_HEADERS)
      file(DOWNLOAD "${url}/${name}" "${folder}/${name}" TLS_VERIFY ON STATUS outcome)
    endif()
    file(SHA256 "${folder}/${name}" found)
    if(NOT found STREQUAL wanted)
      if(NOT VAULTCARVER_PINNED_HEADERS)
        file(REMOVE_RECURSE "${prefix}")
      endif()
      message(FATAL_ERROR "${name} of ${package} ${version} could not be had (${outcome}): its SHA-256 "
                          "must be ${wanted}. To build offline, set VAULTCARVER_PINNED_HEADERS.")
    endif()
  endforeach()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()
