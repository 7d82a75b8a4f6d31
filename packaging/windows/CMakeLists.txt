# What `cmake --install --component windows` makes: one folder that runs wherever it is put.

enable_language(RC)
add_library(windows_manifest OBJECT vaultcarver.rc)
target_link_libraries(vaultcarver PRIVATE windows_manifest)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME windows)
set(prefix "${VAULTCARVER_WINDOWS_PREFIX}")

set(libraries
    cairo charset ffi-8 fontconfig-1 freetype gio-2.0-0 glib-2.0-0 gmodule-2.0-0 gobject-2.0-0 iconv
    icudt78 icuin78 icuuc78 intl-8 jpeg8 libcrypto-3-x64 libexpat libpng16 libssl-3-x64 pcre2-8
    pixman-1-0 vcruntime140 vcruntime140_1 zlib
    # Loaded on first use: libcurl, libwebp, and what they and ONNX Runtime need.
    libcurl libssh2 psl-5 libwebp libsharpyuv msvcp140 msvcp140_1)
list(TRANSFORM libraries REPLACE ".+" "${prefix}/bin/\\0.dll")

install(TARGETS vaultcarver DESTINATION .)
install(FILES ${libraries} DESTINATION .)
install(DIRECTORY "${PROJECT_BINARY_DIR}/share" "${prefix}/etc" DESTINATION .)
install(DIRECTORY "${prefix}/licences/" DESTINATION share/doc)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib" DESTINATION . OPTIONAL)
install(FILES ../../LICENSE ../../README.md DESTINATION .)
install(FILES ../../cmake/moment/LICENSES.md DESTINATION share/doc/moment)
install(FILES ../../cmake/onnxruntime/LICENSE DESTINATION share/doc/onnxruntime)
install(FILES /usr/share/doc/mingw-w64-common/copyright DESTINATION share/doc/mingw-w64)
