configure_file(version.h.in "${PROJECT_BINARY_DIR}/generated/src/version.h")

# A call spends its time in the libraries, and this is a quarter quicker to compile.
add_compile_options($<$<CONFIG:Release>:-O1>)

# Each uses only those before it.
foreach(folder config net mcp tools profiles review cli)
  add_subdirectory(${folder})
endforeach()

add_library(vc_src ALIAS vc_cli)  # tests/src links the library of its folder's name

add_executable(vaultcarver main.cpp)
target_link_libraries(vaultcarver PRIVATE vc_cli)
install(TARGETS vaultcarver)
