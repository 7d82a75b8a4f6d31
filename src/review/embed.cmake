# cmake -DFOLDER=page -DOUTPUT=FILE -P embed.cmake: defines what page_sources.h declares.
# A script is its module after those that it imports, without their `import` lines. So each import
# takes one line, and a top-level name is unique among the modules.
cmake_minimum_required(VERSION 3.22)

set(import "\nimport {[^}\n]*} from \"\\./([a-z_]+\\.mjs)\"")

macro(append_module name)
  if(NOT "${name}" IN_LIST taken)
    list(APPEND taken "${name}")
    file(READ "${FOLDER}/${name}" source_${name})
    string(REGEX MATCHALL "${import}" imports "${source_${name}}")
    list(TRANSFORM imports REPLACE "${import}" "\\1")
    foreach(imported ${imports})
      append_module(${imported})
    endforeach()
    string(REGEX REPLACE "${import};" "" body "${source_${name}}")
    string(APPEND text "${body}")
  endif()
endmacro()

function(define name)
  foreach(file ${ARGN})
    append_module(${file})
  endforeach()
  # A browser drops these before it checks the hash in the content policy.
  string(REPLACE "\r" "" text "${text}")
  string(HEX "${text}" hex)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  file(APPEND "${OUTPUT}" "static const char ${name}Bytes[] = {${bytes}};\n"
       "const std::string_view ${name}(${name}Bytes, sizeof ${name}Bytes);\n")
endfunction()

file(WRITE "${OUTPUT}" "#include \"src/review/page_sources.h\"\nnamespace vc::review {\n")
define(kPageStyle shared.css page.css)
define(kPageScript page.mjs)
define(kViewerStyle shared.css viewer.css)
define(kViewerScript viewer.mjs)
file(APPEND "${OUTPUT}" "}\n")
