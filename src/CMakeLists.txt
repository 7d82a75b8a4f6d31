find_package(spdlog REQUIRED)

vaultcarver_library(src JSON EXCLUDE "/main\\.cpp$")
target_link_libraries(vc_src PUBLIC vc_structure PRIVATE spdlog::spdlog)
