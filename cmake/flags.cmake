# How our own targets are compiled. All of it is private, so none of it reaches a project that links amble.

function(amble_configure target)
    amble_set_flags(${target})
    if(AMBLE_JOIN_SOURCES)
        amble_join_sources(${target})
    endif()
endfunction()

# The language level, the warnings and the flags that determinism rests on.
function(amble_set_flags target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    amble_fix_arithmetic(${target})
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # On Windows, g++ keeps AVX values on the stack without aligning it for them (GCC bug 54412).
        target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
    if(PROJECT_IS_TOP_LEVEL)
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
            $<$<BOOL:${AMBLE_WERROR}>:-Werror>
            # Ticks have 64 bits and index arrays, whose sizes have 32 in a browser.
            $<$<PLATFORM_ID:Emscripten>:-Wno-shorten-64-to-32>
            # clang warns of what libstdc++ 12's own stable_sort calls.
            $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
    else()
        # As a subproject, ignore the parent's warning flags, and override any that turn off exceptions or RTTI.
        target_compile_options(${target} PRIVATE -w -fexceptions -frtti)
    endif()
endfunction()

# These come after the builder's own flags, and undo those that would change a result, such as -Ofast and -march=native.
function(amble_fix_arithmetic target)
    set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # g++ 12's automatic vectoriser changes the last bits of the bodies' results. The hot loops are vectorised by hand.
        target_compile_options(${target} PRIVATE
            -fno-tree-loop-vectorize -fno-tree-slp-vectorize -fno-single-precision-constant
            # -fno-fast-math leaves these on if they were asked for by name.
            -fno-unsafe-math-optimizations -fno-associative-math -fno-reciprocal-math -fno-finite-math-only -fsigned-zeros)
    endif()
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
        target_compile_options(${target} PRIVATE -mfpmath=sse)
    endif()
endfunction()

# The compiler and clang-tidy spend most of their time on library headers, which a unity build reads once a folder.
# Names in unnamed namespaces must therefore differ within a folder. A source with flags of its own stays apart.
function(amble_join_sources target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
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
