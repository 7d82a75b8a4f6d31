# Tests of platform/windows and the vault above it, for Wine and for Windows itself.

find_path(DOCTEST_FOLDER doctest.h PATHS /usr/include/doctest NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file("${DOCTEST_FOLDER}/doctest.h" include/doctest/doctest.h COPYONLY)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
vaultcarver_unify(sources)
add_executable(test_windows EXCLUDE_FROM_ALL doctest.cpp ${sources})
target_include_directories(test_windows SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/include")
target_compile_options(test_windows PRIVATE -O0)
target_link_libraries(test_windows PRIVATE vc_policy windows_manifest)
