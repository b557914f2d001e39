# Sets `out` to every source below the current folder, but for those in a folder that is named after another system.
function(amble_find_sources out)
    if(WIN32)
        set(others "posix|linux|browser")
    elseif(EMSCRIPTEN)
        set(others "windows|linux|desktop")
    else()
        set(others "windows|browser")
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    list(FILTER sources EXCLUDE REGEX "(^|/)(${others})/")
    set(${out} ${sources} PARENT_SCOPE)
endfunction()

# amble_add_layer(NAME [USES layer...] [PUBLIC_HEADERS file...])
#
# Makes the library amble::NAME of every source below the current folder. USES names the layers that it may include;
# tools/check-layers checks its sources against that list. Only PUBLIC_HEADERS, which may have wildcards, are installed.
function(amble_add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PUBLIC_HEADERS")
    amble_find_sources(sources)
    add_library(amble_${name} STATIC ${sources})
    add_library(amble::${name} ALIAS amble_${name})
    amble_configure(amble_${name})
    # Position-independent, so that a plug-in can link it. With no interposition, the code is as fast as in a program.
    set_target_properties(amble_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(amble_${name} PRIVATE $<$<NOT:$<PLATFORM_ID:Emscripten>>:-fno-semantic-interposition>
                           -fvisibility-inlines-hidden)
    amble_own_inline_functions(amble_${name})

    set(headers "")
    foreach(pattern IN LISTS layer_PUBLIC_HEADERS)
        file(GLOB found CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${pattern})
        if(NOT found)
            message(FATAL_ERROR "amble_add_layer: ${name} has no header ${pattern}")
        endif()
        list(APPEND headers ${found})
    endforeach()
    set_target_properties(amble_${name} PROPERTIES EXPORT_NAME ${name} AMBLE_USES "${layer_USES}" AMBLE_HEADERS "${headers}")

    # In another project, amble's headers are system headers, so that they raise no warnings.
    if(NOT PROJECT_IS_TOP_LEVEL)
        set(system SYSTEM)
    endif()
    target_include_directories(amble_${name} ${system} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
    list(TRANSFORM layer_USES PREPEND amble::)
    target_link_libraries(amble_${name} PUBLIC ${layer_USES})
endfunction()

# A linker keeps one copy of an inline function such as glm::cross, and a game's comes first. Compiled with fast-math or
# fused multiply-add, that copy would change our results. So the library's copies get names of their own.
# That takes objcopy and ELF. With other object formats, a game must itself be built without those flags.
function(amble_own_inline_functions target)
    if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
        return()
    endif()
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
        COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY} -DLIBRARY=$<TARGET_FILE:${target}>
                -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/rename_inline_functions.cmake)
endfunction()
