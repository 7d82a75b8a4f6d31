vaultcarver_library(review JSON)
target_link_libraries(vc_review PUBLIC vc_tools)

file(GLOB page_files CONFIGURE_DEPENDS page/*)
set(embedded "${PROJECT_BINARY_DIR}/generated/src/review/page_sources.cpp")
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/page -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${page_files} embed.cmake
  COMMENT "Embedding the review page"
  VERBATIM)
target_sources(vc_review PRIVATE ${embedded})
