# This folder is also a project by itself: copy it to begin your own.
cmake_minimum_required(VERSION 3.22)
project(amble_examples LANGUAGES C CXX)
enable_testing()

if(PROJECT_IS_TOP_LEVEL)
    find_package(amble 0.1 REQUIRED COMPONENTS physics c OPTIONAL_COMPONENTS app)
endif()

add_executable(stairs stairs.cpp)
target_link_libraries(stairs PRIVATE amble::physics)
add_test(NAME example.stairs COMMAND stairs)

add_executable(lift lift.c)
target_link_libraries(lift PRIVATE amble::c)
add_test(NAME example.lift COMMAND lift)
if(CMAKE_CXX_FLAGS MATCHES sanitize)
    # The library then needs the sanitizer's runtime, which only the C++ flags bring in.
    set_target_properties(lift PROPERTIES LINKER_LANGUAGE CXX)
endif()

# Python cannot load a library that was built for another system, or with a sanitizer.
find_program(PYTHON python3)
if(PYTHON AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
    add_test(NAME example.dash COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/dash.py $<TARGET_FILE:amble::c>)
endif()

if(TARGET amble::app)
    add_executable(coins coins.cpp)
    target_link_libraries(coins PRIVATE amble::app)
    amble_add_walks(coins.walk coins-islands.walk PREFIX example. PROGRAM coins)
endif()
