pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-cpp)
find_library(STEMMER_LIBRARY stemmer REQUIRED)
include(OnnxRuntime)

vaultcarver_library(notes JSON)
target_link_libraries(vc_notes PUBLIC vc_vault PRIVATE PkgConfig::YAML ${STEMMER_LIBRARY})
# Only the runtime's header: search/model/runtime.cpp loads the library when it is first needed.
target_include_directories(vc_notes SYSTEM PRIVATE ${onnxruntime_headers})
