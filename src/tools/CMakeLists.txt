vaultcarver_library(tools JSON)
target_link_libraries(vc_tools PUBLIC vc_mcp vc_structure)
