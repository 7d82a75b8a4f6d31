vaultcarver_library(mcp JSON)
target_link_libraries(vc_mcp PUBLIC vc_net vc_notes)
