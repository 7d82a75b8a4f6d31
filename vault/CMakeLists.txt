vaultcarver_library(vault JSON)
target_link_libraries(vc_vault PUBLIC vc_policy PRIVATE ZLIB::ZLIB)
