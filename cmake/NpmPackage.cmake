# Data that the build takes from pinned npm packages.

# Unpacks PART of the package as FOLDER/package/PART. OFFLINE says how to do without npm.
function(unpack_npm_package npm name version sha256 part folder offline)
  file(MAKE_DIRECTORY "${folder}")
  execute_process(COMMAND "${npm}" pack --loglevel=error "${name}@${version}"
                  WORKING_DIRECTORY "${folder}" RESULT_VARIABLE failed OUTPUT_QUIET)
  if(failed)
    message(FATAL_ERROR "npm could not fetch ${name} ${version}. To build offline, ${offline}.")
  endif()
  file(GLOB archive "${folder}/*.tgz")
  file(SHA256 "${archive}" found)
  if(NOT found STREQUAL sha256)
    message(FATAL_ERROR "${archive} has the SHA-256 ${found}, but ${sha256} is expected")
  endif()
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${folder}" PATTERNS package/${part})
endfunction()
