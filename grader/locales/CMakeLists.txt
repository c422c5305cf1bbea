# Builds the catalogues of this folder into the program.
find_program(MSGFMT msgfmt REQUIRED)
file(GLOB catalogues CONFIGURE_DEPENDS *.po)
set(table ${CMAKE_CURRENT_BINARY_DIR}/catalogues.c)
add_custom_command(OUTPUT ${table}
  COMMAND ${CMAKE_COMMAND} -DMSGFMT=${MSGFMT} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}
          -DOUTPUT=${table} -P ${LOOPGRADE_ROOT}/cmake/catalogues.cmake
  DEPENDS ${catalogues} ${LOOPGRADE_ROOT}/cmake/catalogues.cmake
  VERBATIM)
add_library(catalogues STATIC ${table})
