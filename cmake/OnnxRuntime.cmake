# Puts ONNX Runtime, as its makers build it, in lib/vaultcarver of the build folder, and installs it.
# The program looks there when it first needs a model, and does all else without it.
include(NpmPackage)
include(PinnedHeaders)

option(VAULTCARVER_SHIP_ONNXRUNTIME "Fetch ONNX Runtime, which runs the model for search by meaning" ON)

# Every later release still serves this version of the C interface, which is one header.
vaultcarver_pinned_headers(onnxruntime_headers onnxruntime-cpp 1.16.0
  https://raw.githubusercontent.com/microsoft/onnxruntime/v1.16.0/include
  onnxruntime/core/session/onnxruntime_c_api.h=3dec2d05c0fdddc02b131d207c30e8dc0dd9aa8a640f30249d32a52898c687c5)

function(ship_onnxruntime)
  set(version 1.23.2)
  set(sha256 fe70e8de46560c57c2dfb7170770da32dbb21684504a5c904346c44a56e154f2)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
    set(processor arm64)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    set(processor x64)
  else()
    return()
  endif()
  if(WIN32)
    set(part win32/${processor}/onnxruntime.dll)
    set(name onnxruntime.dll)
  elseif(APPLE)
    set(part darwin/${processor}/libonnxruntime.${version}.dylib)
    set(name libonnxruntime.1.dylib)
  else()
    set(part linux/${processor}/libonnxruntime.so.1)
    set(name libonnxruntime.so.1)
  endif()

  set(library "${VAULTCARVER_CACHE}/onnxruntime-${version}-${processor}-${name}")
  file(LOCK "${VAULTCARVER_CACHE}/onnxruntime.lock" GUARD FUNCTION)
  if(NOT EXISTS "${library}")
    find_program(VAULTCARVER_NPM npm REQUIRED)
    file(REMOVE_RECURSE "${library}.partial")
    unpack_npm_package("${VAULTCARVER_NPM}" onnxruntime-node ${version} ${sha256} bin/napi-v6/${part}
      "${library}.partial" "set VAULTCARVER_SHIP_ONNXRUNTIME to OFF")
    file(RENAME "${library}.partial/package/bin/napi-v6/${part}" "${library}")
    file(REMOVE_RECURSE "${library}.partial")
  endif()
  configure_file("${library}" "${PROJECT_BINARY_DIR}/lib/vaultcarver/${name}" COPYONLY)
  install(FILES "${PROJECT_BINARY_DIR}/lib/vaultcarver/${name}" DESTINATION lib/vaultcarver)
  install(FILES "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/onnxruntime/LICENSE"
          DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME onnxruntime-copyright)
endfunction()

if(VAULTCARVER_SHIP_ONNXRUNTIME)
  ship_onnxruntime()
endif()

# The header uses one of MSVC's annotations that mingw lacks.
if(WIN32)
  add_compile_definitions(_Frees_ptr_opt_=)
endif()
