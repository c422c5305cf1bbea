find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.70)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(LIBARCHIVE REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(LIBXML2 REQUIRED IMPORTED_TARGET libxml-2.0)
pkg_check_modules(LIBCRYPTO REQUIRED IMPORTED_TARGET libcrypto>=3)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(LIBYAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(LIBSECCOMP REQUIRED IMPORTED_TARGET libseccomp>=2.5)
pkg_check_modules(CHECK IMPORTED_TARGET check)
find_library(LIBCSV csv REQUIRED)

# Makes the target Lazy::NAME, which has the headers of PkgConfig::NAME and the macro NAME_SONAME
# but links nothing; see base/lazy.h. Adds the soname to LAZY_SONAMES.
function(loopgrade_lazy_library name)
  list(GET ${name}_LINK_LIBRARIES 0 link)
  get_filename_component(file ${link} REALPATH)
  string(REGEX MATCH "[^/]+\\.so\\.[0-9]+" soname ${file})
  add_library(Lazy::${name} INTERFACE IMPORTED)
  target_include_directories(Lazy::${name} INTERFACE ${${name}_INCLUDE_DIRS})
  target_compile_definitions(Lazy::${name} INTERFACE ${name}_SONAME="${soname}")
  set(LAZY_SONAMES ${LAZY_SONAMES} ${soname} PARENT_SCOPE)
endfunction()
loopgrade_lazy_library(LIBARCHIVE)
loopgrade_lazy_library(LIBCRYPTO)
loopgrade_lazy_library(LIBXML2)

# Makes the target QuickJS from the one under PREFIX, if that is Bellard's of 2025-09-13 or later.
# Its header states no version, so it is known by a function that older ones and forks lack.
function(loopgrade_try_quickjs prefix)
  set(header ${prefix}/include/quickjs/quickjs.h)
  file(GLOB library ${prefix}/lib*/quickjs/libquickjs.a ${prefix}/lib/*/quickjs/libquickjs.a)
  if(TARGET QuickJS OR NOT EXISTS ${header} OR NOT library)
    return()
  endif()
  file(STRINGS ${header} recent REGEX JS_PrintValueSetDefaultOptions)
  if(NOT recent)
    message(STATUS "The QuickJS in ${prefix} is too old")
    return()
  endif()
  list(GET library 0 library)
  message(STATUS "Found QuickJS: ${library}")
  add_library(QuickJS STATIC IMPORTED)
  set_target_properties(QuickJS PROPERTIES
    IMPORTED_LOCATION ${library}
    INTERFACE_INCLUDE_DIRECTORIES ${prefix}/include/quickjs
    INTERFACE_LINK_LIBRARIES m)
  set(QUICKJS_FOUND ON CACHE INTERNAL "")
  set(QUICKJS_FOUND_IN ${prefix} CACHE INTERNAL "")
endfunction()

# grader/dev puts QuickJS into .deps/quickjs where the system has no recent one.
set(QUICKJS_PREFIX "" CACHE PATH "The folder with include/quickjs and lib/quickjs in it")
set(QUICKJS_FOUND OFF CACHE INTERNAL "")
if(LOOPGRADE_JAVASCRIPT)
  foreach(prefix ${QUICKJS_PREFIX} $ENV{QUICKJS_PREFIX} ${QUICKJS_FOUND_IN}
                 ${PROJECT_SOURCE_DIR}/.deps/quickjs ${CMAKE_PREFIX_PATH} /usr/local /usr)
    loopgrade_try_quickjs(${prefix})
  endforeach()
  if(NOT QUICKJS_FOUND)
    message(STATUS "QuickJS was not found: this build runs C exercises only")
  endif()
endif()
