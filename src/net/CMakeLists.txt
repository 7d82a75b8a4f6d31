include(PinnedHeaders)
find_package(CURL REQUIRED)

# Distributions ship a cpp-httplib that bounds neither headers nor bodies, and no jwt-cpp.
vaultcarver_pinned_headers(httplib_folder cpp-httplib 0.43.2
  https://raw.githubusercontent.com/yhirose/cpp-httplib/v0.43.2
  httplib.h=659313d571e952d63ad57a406868df7321fe0668593c43fc601427391a82bd78)
vaultcarver_pinned_headers(jwt_folder jwt-cpp 0.7.2
  https://raw.githubusercontent.com/Thalhammer/jwt-cpp/v0.7.2/include
  jwt-cpp/jwt.h=f12c3a92be17ea262d1187933dbb77fac8417b1010082b470265fdd1031fe0fd
  jwt-cpp/base.h=e4caa2ef65297a3ad30214d0df52195d6b782019beddfe409e1cc311f7a11b0a
  jwt-cpp/traits/nlohmann-json/traits.h=a96378ef64f85a849f300cbe1959b022f5806605a4b354e1332d94daa2a2d24d)

vaultcarver_library(net JSON)
# Only libcurl's headers: web_client.cpp loads the library when it is first needed.
target_include_directories(vc_net SYSTEM PRIVATE ${httplib_folder} ${jwt_folder} ${CURL_INCLUDE_DIRS})
target_link_libraries(vc_net PUBLIC vc_config PRIVATE OpenSSL::SSL ZLIB::ZLIB)
