# Gives one of our own targets the language level, the warnings and the flags that determinism rests on.
function(amble_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    target_compile_options(${target} PRIVATE
        -ffp-contract=off -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
        $<$<BOOL:${AMBLE_WERROR}>:-Werror>)
    # g++ 12's automatic vectoriser changes the last bits of the bodies' results. The hot loops are vectorised by hand.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-tree-vectorize>)
    # clang warns of what libstdc++ 12's own stable_sort calls.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-deprecated-declarations>)
    if(AMBLE_JOIN_SOURCES)
        amble_join_sources(${target})
    endif()
endfunction()

# The compiler and clang-tidy spend most of their time on library headers, which a joined folder reads once.
# Names in unnamed namespaces must therefore differ within a folder. A source with flags of its own stays apart.
function(amble_join_sources target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        get_filename_component(path "${source}" ABSOLUTE)
        get_filename_component(folder "${path}" DIRECTORY)
        file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${folder}")
        string(MAKE_C_IDENTIFIER "${folder}" group)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# Makes the library amble::NAME of every source below the current folder.
# USES names the layers that it may include; tools/check-layers holds its sources to that list.
function(amble_add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(amble_${name} STATIC ${sources})
    add_library(amble::${name} ALIAS amble_${name})
    amble_configure(amble_${name})
    target_include_directories(amble_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
    list(TRANSFORM layer_USES PREPEND amble::)
    target_link_libraries(amble_${name} PUBLIC ${layer_USES})
endfunction()
