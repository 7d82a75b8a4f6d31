vaultcarver_library(cli JSON)
target_link_libraries(vc_cli PUBLIC vc_profiles vc_review)
