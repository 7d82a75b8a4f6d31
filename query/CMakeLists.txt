pkg_check_modules(ICU REQUIRED IMPORTED_TARGET icu-i18n icu-uc)

vaultcarver_library(query JSON)
target_link_libraries(vc_query PUBLIC vc_notes PRIVATE PkgConfig::ICU)
