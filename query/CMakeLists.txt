vaultcarver_library(query JSON)
target_link_libraries(vc_query PUBLIC vc_notes PRIVATE PkgConfig::ICU)
