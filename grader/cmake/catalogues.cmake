# Writes the .po files of FOLDER to OUTPUT as the table of base/catalogues.h. A catalogue's rule for
# plurals is an expression of C, so it is compiled as it stands.
file(GLOB catalogues ${FOLDER}/*.po)
set(code "#include \"base/catalogues.h\"\n")
foreach(po IN LISTS catalogues)
  get_filename_component(locale ${po} NAME_WE)
  string(MAKE_C_IDENTIFIER ${locale} name)
  execute_process(COMMAND ${MSGFMT} --check --no-hash -o ${OUTPUT}.mo ${po}
                  RESULT_VARIABLE failed ERROR_VARIABLE complaint)
  if(failed)
    message(FATAL_ERROR "${complaint}")
  endif()
  file(READ ${OUTPUT}.mo hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  file(READ ${po} text)
  string(REGEX REPLACE "\"\r?\n\"" "" text "${text}") # the rule may be wrapped
  string(REGEX MATCH "plural=([^;\\\\]+)" rule "${text}")
  string(APPEND code "static const char bytes_${name}[] = {${bytes}};\n"
    "static unsigned long form_${name}(unsigned long n) {\n"
    "    (void)n;\n    return (unsigned long)(${CMAKE_MATCH_1});\n}\n")
  string(APPEND rows "{\"${locale}\", bytes_${name}, form_${name}}, ")
endforeach()
file(WRITE ${OUTPUT} "${code}const MessageCatalogue MESSAGE_CATALOGUES[] = {${rows}{0}};\n")
