# conda-forge's libraries. MSVC built them against another C runtime than ours, so no FILE and no
# memory to be freed may pass between them and the program.

set(conda "${CONDA}/Library")
file(GLOB headers "${conda}/include/*.h" "${conda}/include/cairo/*" "${conda}/include/glib-2.0/*"
     "${SOURCES}/freetype/include/*")
file(COPY ${headers} "${conda}/include/curl" "${conda}/include/fontconfig"
          "${conda}/include/openssl" "${conda}/include/unicode" DESTINATION "${PREFIX}/include")
file(GLOB libraries "${conda}/bin/*.dll")
file(COPY ${libraries} DESTINATION "${PREFIX}/bin")
file(COPY "${conda}/etc/fonts" DESTINATION "${PREFIX}/etc" FOLLOW_SYMLINK_CHAIN)

file(MAKE_DIRECTORY "${PREFIX}/lib")
foreach(library cairo libcrypto libcurl fontconfig gio-2.0 glib-2.0 gobject-2.0 icuin icuuc jpeg
                pcre2-8 libpng libssl z)
  string(REGEX REPLACE "^lib|-2.0$" "" name ${library})
  file(COPY_FILE "${conda}/lib/${library}.lib" "${PREFIX}/lib/lib${name}.dll.a")
endforeach()
# It has no import library, but the linker also reads a DLL.
file(COPY_FILE "${conda}/bin/freetype.dll" "${PREFIX}/lib/libfreetype.dll.a")

describe(icu-i18n 78.3 -licuin)
describe(icu-uc 78.3 -licuuc)
describe(libpcre2-8 10.47 -lpcre2-8)
describe(libjpeg 3.2.0 -ljpeg)
describe(libpng 1.6.58 -lpng)
describe(zlib 1.3.2 -lz)
describe(fontconfig 2.18.3 -lfontconfig)

# GLib's package lacks the one header that its build writes. This machine's differs only in that
# `long` has 64 bits, and in the system's name.
find_file(glib_config glibconfig.h REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/lib/x86_64-linux-gnu/glib-2.0/include /usr/lib/aarch64-linux-gnu/glib-2.0/include)
file(READ "${glib_config}" text)
string(REGEX REPLACE "(typedef (un)?signed) long " "\\1 long long " text "${text}")
string(REGEX REPLACE "(MODIFIER|FORMAT)([ \t]+)\"l" "\\1\\2\"ll" text "${text}")
string(REGEX REPLACE "##(U?)L\\)" "##\\1LL)" text "${text}")
string(REGEX REPLACE "\\(g(u?)long\\) \\(" "(g\\1int64) (" text "${text}")
string(REGEX REPLACE "(SIZE[ \t]+G_M..U?)LONG" "\\1INT64" text "${text}")
string(REGEX REPLACE "GLIB_SIZEOF_LONG +8" "GLIB_SIZEOF_LONG 4" text "${text}")
string(REGEX REPLACE "#define (GLIB_HAVE_ALLOCA_H|G_HAVE_GNUC_VISIBILITY|G_VA_COPY_AS_ARRAY)[^\n]*" ""
       text "${text}")
string(REPLACE "#define G_OS_UNIX" "#define G_OS_WIN32\n#define G_PLATFORM_WIN32" text "${text}")
string(REPLACE "__attribute__((visibility(\"hidden\")))" "" text "${text}")
file(CONFIGURE OUTPUT "${PREFIX}/include/glibconfig.h" CONTENT "${text}" @ONLY)
