pkg_check_modules(ICU REQUIRED IMPORTED_TARGET GLOBAL icu-i18n icu-uc)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

vaultcarver_library(base)
target_link_libraries(vc_base
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads PkgConfig::UTF8PROC
  PRIVATE OpenSSL::Crypto PkgConfig::ICU PkgConfig::PCRE2)

include(MomentLocales)
target_include_directories(vc_base PRIVATE "${PROJECT_BINARY_DIR}/moment")
