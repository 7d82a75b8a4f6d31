vaultcarver_library(policy)
target_link_libraries(vc_policy PUBLIC vc_base)
