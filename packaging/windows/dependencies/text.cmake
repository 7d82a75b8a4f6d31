# HarfBuzz, FriBidi and Pango, at the releases that Debian 12 has, so that text is shaped alike.

set(harfbuzz "${SOURCES}/harfbuzz/src")
file(GLOB headers "${harfbuzz}/hb*.h")
file(COPY ${headers} DESTINATION "${PREFIX}/include")
add_library(harfbuzz STATIC "${harfbuzz}/harfbuzz-subset.cc")
target_compile_options(harfbuzz PRIVATE -fno-exceptions -fno-rtti)
target_compile_definitions(harfbuzz PRIVATE HB_NO_AAT HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY)
describe(harfbuzz 6.0.0 -lharfbuzz)
describe(harfbuzz-subset 6.0.0 -lharfbuzz)

set(fribidi "${SOURCES}/fribidi/lib")
file(GLOB sources "${fribidi}/*.c")
list(FILTER sources EXCLUDE REGEX "char-sets|deprecated")
add_library(fribidi STATIC ${sources})
target_include_directories(fribidi PUBLIC "${fribidi}" "${PROJECT_BINARY_DIR}")
target_compile_definitions(fribidi PRIVATE HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE STDC_HEADERS)
block()
  set(FRIBIDI_MAJOR_VERSION 1)
  set(FRIBIDI_MINOR_VERSION 0)
  set(FRIBIDI_MICRO_VERSION 8)
  set(FRIBIDI_INTERFACE_VERSION 4)
  set(SIZEOF_INT 4)
  configure_file("${fribidi}/fribidi-config.h.in" fribidi-config.h @ONLY)
endblock()

# With fontconfig and FreeType as on Linux, and none of Windows' own font interfaces.
set(pango "${SOURCES}/pango1.0/pango")
file(GLOB headers "${pango}/*.h")
file(COPY ${headers} DESTINATION "${PREFIX}/include/pango")
set(version "#define PANGO_VERSION_MAJOR 1\n#define PANGO_VERSION_MINOR 50\n#define PANGO_VERSION_MICRO 12\n")
file(WRITE "${PREFIX}/include/pango/pango-features.h" "${version}#define PANGO_VERSION_STRING \"1.50.12\"\n")
file(WRITE "${PROJECT_BINARY_DIR}/config.h"
     "${version}#define PANGO_BINARY_AGE 5012\n#define HAVE_CAIRO_FREETYPE 1\n")

file(GLOB public "${pango}/pango-*.h")
list(FILTER public EXCLUDE REGEX "private|internal|table|impl|pango-ot")
foreach(kind h c)
  execute_process(COMMAND glib-mkenums --template "${pango}/pango-enum-types.${kind}.template" ${public}
                  OUTPUT_FILE "${PREFIX}/include/pango/pango-enum-types.${kind}"
                  COMMAND_ERROR_IS_FATAL ANY)
endforeach()

file(GLOB sources "${pango}/*.c" "${pango}/json/*.c")
list(FILTER sources EXCLUDE REGEX
     "/pango/(pango-ot-|pango(cairo-)?(win32|coretext|xft|ft2)|break-|emoji_pres|serializer|json/)")
add_library(pango STATIC ${sources} "${PREFIX}/include/pango/pango-enum-types.c")
target_include_directories(pango PRIVATE "${PREFIX}/include/pango")
target_compile_definitions(pango PRIVATE PANGO_COMPILATION G_LOG_DOMAIN="Pango" G_DISABLE_CAST_CHECKS
                                         SYSCONFDIR="" LIBDIR="")
target_link_libraries(pango PRIVATE fribidi)
target_precompile_headers(pango PRIVATE <gio/gio.h>)
describe(pangocairo 1.50.12
         "-lpango -lfribidi -lharfbuzz -lcairo -lfontconfig -lfreetype -lgio -lgobject -lglib")
describe(pangofc 1.50.12 "")
