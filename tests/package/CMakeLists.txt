# A project of someone else's, which tools/check-package builds outside the checkout. It uses an installed amble, or
# with -DAMBLE_GIT=URL fetches one.
cmake_minimum_required(VERSION 3.22)
project(outsider LANGUAGES CXX)
enable_testing()

if(AMBLE_GIT)
    include(FetchContent)
    set(AMBLE_WINDOW OFF CACHE BOOL "")
    FetchContent_Declare(amble GIT_REPOSITORY ${AMBLE_GIT} GIT_TAG main)
    FetchContent_MakeAvailable(amble)
    # Only to save time. The results that are compared do not pass through these.
    foreach(target amble amble_audit amble_import amble_replay)
        target_compile_options(${target} PRIVATE -O0)
    endforeach()
else()
    find_package(amble 0.1 REQUIRED COMPONENTS world)
endif()

add_executable(outsider main.cpp own_maths.cpp)
target_link_libraries(outsider PRIVATE amble::world)

# The static libraries must also link into a plug-in.
add_library(plugin MODULE plugin.cpp)
target_link_libraries(plugin PRIVATE amble::world)
target_link_options(plugin PRIVATE LINKER:--no-undefined)

amble_add_walks(ledge.walk)
