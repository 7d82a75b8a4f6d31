# The headers here are the interface. posix/ and one system's folder fill it in.
if(APPLE)
  vaultcarver_library(platform EXCLUDE "/platform/(linux|windows)/")
else()
  vaultcarver_library(platform EXCLUDE "/platform/(macos|windows)/")
endif()
target_link_libraries(vc_platform PUBLIC vc_base PRIVATE ${CMAKE_DL_LIBS})
