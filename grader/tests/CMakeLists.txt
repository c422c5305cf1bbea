# Each FOLDER/NAME_test.c is a program and the test FOLDER/NAME. The other .c files of a folder
# are shared by that folder's tests.

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC cli PkgConfig::CHECK
                      PkgConfig::LIBARCHIVE PkgConfig::LIBXML2)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC
  LOOPGRADE_PROGRAM="$<TARGET_FILE:loopgrade>"
  PROJECT_ROOT="${PROJECT_SOURCE_DIR}"
  FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

# These need a browser, or take long. Only `./grader/dev test --complete` runs them.
set(slow_tests
    cli/check
    cli/check_node
    explore/merging
    explore/search
    generate/invent
    generate/vary
    grading/decoration
    grading/reading
    intake/program
    javascript/c_differential
    javascript/code
    javascript/code_course
    javascript/differential
    javascript/examples
    javascript/grammars
    native/api
    native/course
    native/mistakes
    native/twins
    pages/browser
    pages/explain
    pages/tour
    practice/agreement
    report/export
    report/grade
    report/leaks
    report/mangled_answers
    runner/refusals
    runner/stopping
    runner/survey)
add_custom_target(quick_tests)

file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
if(NOT QUICKJS_FOUND)
  list(FILTER tests EXCLUDE REGEX "^javascript/")
endif()
foreach(test IN LISTS tests)
  get_filename_component(folder ${test} DIRECTORY)
  string(REGEX REPLACE "_test\\.c$" "" name ${test})
  string(MAKE_C_IDENTIFIER ${name}_test program)
  add_executable(${program} ${test})

  file(GLOB shared CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER shared EXCLUDE REGEX "_test\\.c$")
  if(shared AND NOT TARGET ${folder}_shared)
    add_library(${folder}_shared STATIC ${shared})
    target_link_libraries(${folder}_shared PUBLIC test_support)
  endif()
  target_link_libraries(${program} PRIVATE $<TARGET_NAME_IF_EXISTS:${folder}_shared> test_support)
  add_dependencies(${program} loopgrade)
  add_test(NAME ${name} COMMAND ${program})
  if(name IN_LIST slow_tests)
    set_tests_properties(${name} PROPERTIES LABELS slow)
  else()
    add_dependencies(quick_tests ${program})
  endif()
endforeach()
