# What `cmake --install` adds to the program and its fonts, and the Debian package.

# The program prints its own manual page and completions, so they cannot go stale.
function(install_manual format destination name)
  set(file "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  add_custom_command(OUTPUT "${file}" DEPENDS vaultcarver
                     COMMAND vaultcarver manual ${format} > "${file}")
  add_custom_target(manual_${format} ALL DEPENDS "${file}")
  install(FILES "${file}" DESTINATION "${destination}")
endfunction()

install_manual(man ${CMAKE_INSTALL_MANDIR}/man1 vaultcarver.1)
install_manual(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions vaultcarver)
install_manual(zsh ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions _vaultcarver)
install_manual(fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d vaultcarver.fish)

install(FILES ../README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES vaultcarver.service DESTINATION ${CMAKE_INSTALL_DATADIR}/systemd/user)

# For the packages that bring their own C library; see linux/add-libraries.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_executable(vaultcarver-starter EXCLUDE_FROM_ALL linux/starter.cpp)
  target_link_options(vaultcarver-starter PRIVATE -static)
elseif(APPLE)
  # Where the libraries that are loaded on first use are found: in a package, or from Homebrew.
  set_target_properties(vaultcarver PROPERTIES
    INSTALL_RPATH "@executable_path/../lib/vaultcarver;/opt/homebrew/lib;/usr/local/lib"
    BUILD_RPATH "/opt/homebrew/lib;/usr/local/lib")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The vaultcarver authors")
set(CPACK_PACKAGE_DESCRIPTION
    "It edits notes by section, reorganises without breaking a link, draws Excalidraw\ndiagrams and asks a person before it deletes. Obsidian need not run.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION text)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded on first use, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcurl4 | libcurl4t64, librsvg2-2, libwebp7, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "ca-certificates, fonts-noto-core, fonts-noto-cjk, fonts-noto-color-emoji, poppler-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "tesseract-ocr, zenity | kdialog")
set(CPACK_OUTPUT_CONFIG_FILE "${PROJECT_BINARY_DIR}/CPackConfig.cmake")
include(CPack)
