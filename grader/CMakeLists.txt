include(cmake/dependencies.cmake)
include(cmake/modules.cmake)

add_subdirectory(locales)

# One module to a folder. A module uses only those above it.
loopgrade_module(base       USES catalogues PkgConfig::GLIB PkgConfig::CJSON m ${CMAKE_DL_LIBS})
loopgrade_module(key        USES base)
loopgrade_module(course     USES base key)
loopgrade_module(source     USES base)
loopgrade_module(machine    USES base)
loopgrade_module(loop       USES machine key)
loopgrade_module(io         USES loop PkgConfig::LIBUV)
loopgrade_module(explore    USES io)
loopgrade_module(native     USES io)
if(QUICKJS_FOUND)
  loopgrade_module(javascript USES source io QuickJS)
endif()
loopgrade_module(runner     USES course explore native $<TARGET_NAME_IF_EXISTS:javascript>)
loopgrade_module(explain    USES key)
loopgrade_module(answers    USES key source)
loopgrade_module(intake     USES base Lazy::LIBARCHIVE Lazy::LIBXML2 ${LIBCSV} PkgConfig::LIBYAML)
loopgrade_module(grading    USES course explain answers intake)
loopgrade_module(report     USES grading PkgConfig::ZLIB)
loopgrade_module(cli        USES runner report)

# An exercise is compiled against the embedded header, and finds the API in the program itself.
loopgrade_embed(native ${LOOPGRADE_ROOT}/include/loopgrade.h loopgrade_h)
target_link_options(native INTERFACE "LINKER:--dynamic-list=${LOOPGRADE_ROOT}/native/exports.list")

loopgrade_program(loopgrade main.c USES cli)
set_target_properties(loopgrade PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(LOOPGRADE_TESTS AND CHECK_FOUND)
  add_subdirectory(tests)
endif()
add_subdirectory(bench)
add_subdirectory(packaging)
