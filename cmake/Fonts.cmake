# Puts Excalidraw's fonts in share/vaultcarver/fonts of the build folder, and installs them.
# The program looks for that folder beside itself and one level up.

set(VAULTCARVER_EXCALIDRAW_FONTS "" CACHE PATH
    "For offline builds: the dist/prod/fonts folder of @excalidraw/excalidraw 0.18.1")

find_program(VAULTCARVER_WOFF2_DECOMPRESS woff2_decompress REQUIRED)
if(NOT VAULTCARVER_EXCALIDRAW_FONTS)
  find_program(VAULTCARVER_NPM npm REQUIRED)
endif()

# A version manager's Python often comes first on PATH, and lacks the system's packages.
if(NOT VAULTCARVER_FONTTOOLS_PYTHON)
  foreach(python /usr/bin/python3 python3)
    execute_process(COMMAND ${python} -c "import fontTools.merge" RESULT_VARIABLE failed ERROR_QUIET)
    if(NOT failed)
      set(VAULTCARVER_FONTTOOLS_PYTHON ${python} CACHE STRING "A Python that has fontTools")
      break()
    endif()
  endforeach()
  if(failed)
    message(FATAL_ERROR "No Python with fontTools was found. Install python3-fonttools.")
  endif()
endif()

# The package's own Liberation Sans is older than the releases under the Open Font License.
find_file(VAULTCARVER_LIBERATION_SANS LiberationSans-Regular.ttf REQUIRED
  PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
  PATH_SUFFIXES truetype/liberation2 truetype/liberation liberation liberation-sans
                liberation-sans-fonts TTF truetype
  DOC "LiberationSans-Regular.ttf, version 2")

set(fonts_folder ${PROJECT_BINARY_DIR}/share/vaultcarver/fonts)

add_custom_command(
  OUTPUT ${fonts_folder}/LICENSES.md
  COMMAND ${CMAKE_COMMAND}
          -DDESTINATION=${fonts_folder}
          -DCACHE_FOLDER=${VAULTCARVER_CACHE}
          -DPACKAGE_FONTS=${VAULTCARVER_EXCALIDRAW_FONTS}
          -DLIBERATION_SANS=${VAULTCARVER_LIBERATION_SANS}
          -DPYTHON=${VAULTCARVER_FONTTOOLS_PYTHON}
          -DNPM=${VAULTCARVER_NPM}
          -DWOFF2_DECOMPRESS=${VAULTCARVER_WOFF2_DECOMPRESS}
          -P ${CMAKE_CURRENT_LIST_DIR}/fonts/prepare.cmake
  DEPENDS ${CMAKE_CURRENT_LIST_DIR}/fonts/prepare.cmake ${CMAKE_CURRENT_LIST_DIR}/fonts/merge.py
          ${CMAKE_CURRENT_LIST_DIR}/fonts/LICENSES.md
  COMMENT "Preparing Excalidraw's fonts"
  VERBATIM)
add_custom_target(vc_fonts ALL DEPENDS ${fonts_folder}/LICENSES.md)

install(DIRECTORY ${fonts_folder} DESTINATION share/vaultcarver)
