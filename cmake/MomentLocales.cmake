# Writes moment/moment_locales.inc in the build folder. Obsidian names periodic notes with Moment,
# whose names, ordinals and weeks differ from ICU's, so the table comes from the same release.
include(NpmPackage)

set(VAULTCARVER_MOMENT "" CACHE PATH "For offline builds: the unpacked npm package moment 2.29.4")
find_program(VAULTCARVER_NODE NAMES node nodejs REQUIRED)

function(prepare_moment_locales)
  set(version 2.29.4)
  set(sha256 42bc763358b31c962bfd0c2563e6cd66e73b8e952833ed03faf351a3ad871c74)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/moment/table.mjs")
  set(table "${PROJECT_BINARY_DIR}/moment/moment_locales.inc")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${script}")

  set(package "${VAULTCARVER_MOMENT}")
  if(NOT package)
    find_program(VAULTCARVER_NPM npm REQUIRED)
    set(package "${VAULTCARVER_CACHE}/moment-${version}")
    file(LOCK "${VAULTCARVER_CACHE}/moment.lock" GUARD FUNCTION)
    if(NOT EXISTS "${package}")
      file(REMOVE_RECURSE "${package}.partial")
      unpack_npm_package("${VAULTCARVER_NPM}" moment ${version} ${sha256} min/moment-with-locales.js
        "${package}.partial" "set VAULTCARVER_MOMENT to that package's folder")
      file(RENAME "${package}.partial/package" "${package}")
      file(REMOVE_RECURSE "${package}.partial")
    endif()
  endif()
  if("${script}" IS_NEWER_THAN "${table}")
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/moment")
    execute_process(COMMAND "${VAULTCARVER_NODE}" "${script}" "${package}" "${table}"
                    COMMAND_ERROR_IS_FATAL ANY)
  endif()
endfunction()

prepare_moment_locales()
install(FILES "${CMAKE_CURRENT_LIST_DIR}/moment/LICENSES.md" DESTINATION ${CMAKE_INSTALL_DOCDIR}
        RENAME moment-copyright)
