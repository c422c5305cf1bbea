# Built by `grader/dev bench`, and by `grader/dev test` so that it cannot rot.
file(GLOB sources CONFIGURE_DEPENDS *.c)
loopgrade_program(loopgrade-bench "${sources}" USES runner grading)
target_compile_definitions(loopgrade-bench PRIVATE
  LOOPGRADE_PROGRAM="$<TARGET_FILE:loopgrade>"
  PROJECT_ROOT="${PROJECT_SOURCE_DIR}")
set_target_properties(loopgrade-bench PROPERTIES
  EXCLUDE_FROM_ALL ON
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(loopgrade-bench loopgrade)
