find_package(spdlog REQUIRED)
find_package(CURL REQUIRED)

vaultcarver_library(src JSON EXCLUDE "/main\\.cpp$")
target_link_libraries(vc_src PUBLIC vc_structure PRIVATE spdlog::spdlog)

configure_file(version.h.in "${PROJECT_BINARY_DIR}/generated/src/version.h")
target_include_directories(vc_src PUBLIC "${PROJECT_BINARY_DIR}/generated")

# Only libcurl's headers: bridge/web_client.cpp loads the library when it is first needed.
target_include_directories(vc_src SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
target_link_libraries(vc_src PRIVATE ${CMAKE_DL_LIBS})

# Debian and Ubuntu build cpp-httplib as a library; elsewhere it is a CMake package or one header.
pkg_check_modules(HTTPLIB QUIET IMPORTED_TARGET cpp-httplib)
if(HTTPLIB_FOUND)
  target_link_libraries(vc_src PRIVATE PkgConfig::HTTPLIB)
else()
  find_package(httplib REQUIRED)
  target_link_libraries(vc_src PRIVATE httplib::httplib)
endif()
target_link_libraries(vc_src PRIVATE OpenSSL::SSL)

add_executable(vaultcarver main.cpp)
target_link_libraries(vaultcarver PRIVATE vc_src)
install(TARGETS vaultcarver)
