vaultcarver_library(profiles JSON)
target_link_libraries(vc_profiles PUBLIC vc_tools)
