find_package(doctest REQUIRED)
pkg_check_modules(MD4C REQUIRED IMPORTED_TARGET md4c)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC vc_base doctest::doctest)

# Tests spend their time in the libraries, so optimising the tests only slows the build.
add_compile_options(-O0)
# An exception then ends its test case and not just its check, and each check is far less code.
add_compile_definitions(DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
vaultcarver_precompile(pch_tests <nlohmann/json.hpp> <doctest/doctest.h>)

# One doctest program for each code folder.
foreach(folder base platform policy vault notes query drawing structure src)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  vaultcarver_unify(sources)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE vc_${folder} test_support PkgConfig::MD4C)
  target_precompile_headers(test_${folder} REUSE_FROM pch_tests)
  add_test(NAME ${folder} COMMAND test_${folder} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()
set_tests_properties(drawing vault PROPERTIES COST 1)  # the longest start first

add_library(fuzz_targets STATIC fuzz/targets.cpp fuzz/query_targets.cpp)
target_link_libraries(fuzz_targets PUBLIC vc_src)

add_executable(test_fuzz fuzz/replay_test.cpp)
target_link_libraries(test_fuzz PRIVATE fuzz_targets test_support)
add_test(NAME fuzz COMMAND test_fuzz WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

# Links only with Clang; scripts/fuzz builds it.
add_executable(fuzz EXCLUDE_FROM_ALL libfuzzer/entry.cpp)
target_link_libraries(fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
