include(Fonts)

pkg_check_modules(TEXT REQUIRED IMPORTED_TARGET
                  pangocairo>=1.50 pangofc fontconfig harfbuzz harfbuzz-subset)
# GLib asks for -pthread, which changes nothing today but would rule out the precompiled header.
set_target_properties(PkgConfig::TEXT PROPERTIES INTERFACE_COMPILE_OPTIONS "")
pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET libjpeg libpng>=1.6.29 zlib)

vaultcarver_library(drawing JSON)
target_link_libraries(vc_drawing
  PUBLIC vc_notes
  PRIVATE PkgConfig::TEXT PkgConfig::CODECS)
add_dependencies(vc_drawing vc_fonts)
