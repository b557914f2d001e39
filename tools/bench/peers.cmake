# The peers are compared with where they are installed. For Jolt 5, give -DJolt_ROOT=its prefix.
find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
    # A library of its own keeps Jolt's processor flags off amble's side of the comparison.
    add_library(bench_jolt STATIC peers/jolt_bodies.cpp peers/jolt_movers.cpp)
    amble_configure(bench_jolt)
    target_include_directories(bench_jolt PRIVATE ${PROJECT_SOURCE_DIR}/tools)
    target_link_libraries(bench_jolt PRIVATE amble::physics Jolt::Jolt)
    # Its package asks for the debug renderer and the profiler in a Release build, even of a library that has neither.
    get_target_property(built_as Jolt::Jolt IMPORTED_CONFIGURATIONS)
    if(built_as STREQUAL DISTRIBUTION)
        target_compile_options(bench_jolt PRIVATE -UJPH_DEBUG_RENDERER -UJPH_PROFILE_ENABLED)
    endif()
    target_link_libraries(amble-bench PRIVATE bench_jolt)
    target_compile_definitions(amble-bench PRIVATE AMBLE_WITH_JOLT)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
if(bullet_FOUND)
    target_sources(amble-bench PRIVATE peers/bullet_bodies.cpp peers/bullet_movers.cpp)
    target_link_libraries(amble-bench PRIVATE PkgConfig::bullet)
    target_compile_definitions(amble-bench PRIVATE AMBLE_WITH_BULLET)
endif()
