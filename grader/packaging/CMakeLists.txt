# What `cmake --install` and CPack deliver. The program embeds all that it needs, so it runs from
# any prefix.
include(GNUInstallDirs)

set(manual ${CMAKE_CURRENT_BINARY_DIR}/loopgrade.1)
add_custom_command(OUTPUT ${manual} ${manual}.gz
  COMMAND sh manual.sh $<TARGET_FILE:loopgrade> ${manual}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS loopgrade manual.sh manual.awk manual.roff
  VERBATIM)
add_custom_target(manual ALL DEPENDS ${manual})

set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS loopgrade)
install(DIRECTORY ../include/ TYPE INCLUDE)
install(FILES ${manual}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash DESTINATION ${data}/bash-completion/completions RENAME loopgrade)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/exercises ${PROJECT_SOURCE_DIR}/solutions
        DESTINATION ${data}/loopgrade/course)
file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/reports/*.schema.json)
install(FILES ${schemas} DESTINATION ${data}/loopgrade)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The loopgrade project")
set(CPACK_PACKAGE_DESCRIPTION
    "Works out every order in which a small asynchronous program can print its\nlines, grades students' predictions against them, and explains mistakes.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# That finds only the libraries that are linked.
foreach(soname IN LISTS LAZY_SONAMES)
  execute_process(COMMAND dpkg-query --search */${soname} OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  list(APPEND lazy_packages ${package})
endforeach()
list(JOIN lazy_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
# C exercises are compiled when their keys are made.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, libc6-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS nodejs)
include(CPack)
