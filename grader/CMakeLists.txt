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
loopgrade_module(io         USES loop PkgConfig::LIBUV PkgConfig::ZLIB Lazy::LIBCRYPTO)
loopgrade_module(explore    USES io)
loopgrade_module(native     USES io)
if(QUICKJS_FOUND)
  loopgrade_module(javascript USES source io QuickJS NO_EMBEDDING)
  loopgrade_embed_bytecode(javascript)
else()
  loopgrade_place_folder(javascript) # later folders still name its headers, under #if
endif()
loopgrade_module(runner     USES course explore native PkgConfig::LIBSECCOMP
                                 $<TARGET_NAME_IF_EXISTS:javascript>)
loopgrade_module(explain    USES key)
loopgrade_module(answers    USES key source)
loopgrade_module(intake     USES answers Lazy::LIBARCHIVE Lazy::LIBXML2 ${LIBCSV}
                                 PkgConfig::LIBYAML)
loopgrade_module(grading    USES course explain answers intake)
loopgrade_module(generate   USES runner grading)
loopgrade_module(report     USES grading PkgConfig::ZLIB Lazy::LIBCRYPTO)
loopgrade_module(practice   USES report)
loopgrade_module(cli        USES runner generate report practice)

# An exercise is compiled against the embedded header, and finds the API in the program itself.
loopgrade_embed(native ${LOOPGRADE_ROOT}/include/loopgrade.h loopgrade_h)
loopgrade_embed(native ${LOOPGRADE_ROOT}/include/loopgrade_pool.h loopgrade_pool_h)
loopgrade_embed(native ${LOOPGRADE_ROOT}/include/loopgrade_net.h loopgrade_net_h)
loopgrade_embed(native ${LOOPGRADE_ROOT}/include/loopgrade_worker.h loopgrade_worker_h)
target_link_options(native INTERFACE "LINKER:--dynamic-list=${LOOPGRADE_ROOT}/native/exports.list")

loopgrade_program(loopgrade main.c USES cli)
loopgrade_enforce_order(loopgrade)
set_target_properties(loopgrade PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(LOOPGRADE_TESTS AND CHECK_FOUND)
  add_subdirectory(tests)
endif()
add_subdirectory(bench)
add_subdirectory(packaging)
