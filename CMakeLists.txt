cmake_minimum_required(VERSION 3.18)
project(loopgrade VERSION 2.0.0 LANGUAGES C
        DESCRIPTION "An auto-grader for Node.js event-loop exercises")

option(LOOPGRADE_JAVASCRIPT "Run JavaScript exercises, if QuickJS is found" ON)
option(LOOPGRADE_SANITIZE "Build with ASan and UBSan" OFF)
option(LOOPGRADE_TESTS "Build the tests, if Check is found" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

enable_testing()
add_subdirectory(grader)
