# Gives one of our own targets the language level, the warnings and the flags that determinism rests on.
function(amble_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    target_compile_options(${target} PRIVATE
        -ffp-contract=off -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
        $<$<BOOL:${AMBLE_WERROR}>:-Werror>)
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
