pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-cpp)

vaultcarver_library(notes JSON)
target_link_libraries(vc_notes PUBLIC vc_vault PRIVATE PkgConfig::YAML)
