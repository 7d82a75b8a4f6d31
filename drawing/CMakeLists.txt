vaultcarver_library(drawing JSON)
target_link_libraries(vc_drawing PUBLIC vc_notes)
