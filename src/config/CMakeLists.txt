find_package(spdlog REQUIRED)

vaultcarver_library(config)
target_include_directories(vc_config PUBLIC "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(vc_config PUBLIC vc_vault PRIVATE spdlog::spdlog)
