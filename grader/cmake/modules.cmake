# How a folder becomes a library, and libraries a program.

set(LOOPGRADE_ROOT ${CMAKE_CURRENT_SOURCE_DIR})
set(LOOPGRADE_WARNINGS -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes
                       -Wmissing-prototypes -Werror)

include_directories(${LOOPGRADE_ROOT} ${LOOPGRADE_ROOT}/include)
add_compile_definitions(_GNU_SOURCE LOOPGRADE_VERSION="${PROJECT_VERSION}"
                        LOOPGRADE_JAVASCRIPT=$<BOOL:${QUICKJS_FOUND}>)
if(LOOPGRADE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

# Compiles FILE into TARGET as `const char NAME[]`, NUL-terminated.
function(loopgrade_embed target file name)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.c)
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${source} -DNAME=${name}
            -P ${LOOPGRADE_ROOT}/cmake/embed.cmake
    DEPENDS ${file} ${LOOPGRADE_ROOT}/cmake/embed.cmake
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
endfunction()

# Compiles the JavaScript in NAME/assets into the module NAME; see javascript/bytecode.h.
function(loopgrade_embed_bytecode name)
  file(GLOB libraries CONFIGURE_DEPENDS ${name}/assets/*.js)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}_bytecode.c)
  loopgrade_program(compile_libraries cmake/compile_libraries.c USES QuickJS PkgConfig::GLIB)
  add_custom_command(OUTPUT ${source}
    COMMAND compile_libraries ${source} ${libraries}
    DEPENDS compile_libraries ${libraries}
    VERBATIM)
  target_sources(${name} PRIVATE ${source})
endfunction()

# Puts NAME next in the order of folders.
function(loopgrade_place_folder name)
  set_property(GLOBAL APPEND PROPERTY LOOPGRADE_FOLDERS ${name})
endfunction()

# A library of the .c files in the folder NAME and its subfolders. Unless NO_EMBEDDING is given,
# each file in NAME/assets is embedded: report/assets/page.css becomes `report_page_css`.
function(loopgrade_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module NO_EMBEDDING "" USES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  if(NOT module_NO_EMBEDDING)
    file(GLOB assets CONFIGURE_DEPENDS ${name}/assets/*)
  endif()
  list(FILTER sources EXCLUDE REGEX "/${name}/assets/")
  loopgrade_place_folder(${name})
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${module_USES})
  target_compile_options(${name} PRIVATE ${LOOPGRADE_WARNINGS})
  foreach(asset IN LISTS assets)
    get_filename_component(file ${asset} NAME)
    string(MAKE_C_IDENTIFIER ${name}_${file} symbol)
    loopgrade_embed(${name} ${asset} ${symbol})
  endforeach()
endfunction()

# TARGET links only if each module uses none that was declared after it.
function(loopgrade_enforce_order target)
  get_property(folders GLOBAL PROPERTY LOOPGRADE_FOLDERS)
  add_custom_command(TARGET ${target} PRE_LINK
    COMMAND sh ${LOOPGRADE_ROOT}/cmake/folder_order.sh ${CMAKE_NM} ${LOOPGRADE_ROOT}
            ${CMAKE_CURRENT_BINARY_DIR} ${folders}
    VERBATIM)
endfunction()

function(loopgrade_program name source)
  cmake_parse_arguments(PARSE_ARGV 2 program "" "" USES)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${program_USES})
  target_compile_options(${name} PRIVATE ${LOOPGRADE_WARNINGS})
endfunction()
