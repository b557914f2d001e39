# This folder is also a project by itself: copy it to begin your own.
cmake_minimum_required(VERSION 3.22)
project(amble_examples LANGUAGES CXX)
enable_testing()

if(PROJECT_IS_TOP_LEVEL)
    find_package(amble 0.1 REQUIRED COMPONENTS physics OPTIONAL_COMPONENTS app)
endif()

add_executable(stairs stairs.cpp)
target_link_libraries(stairs PRIVATE amble::physics)
add_test(NAME example.stairs COMMAND stairs)

if(TARGET amble::app)
    add_executable(coins coins.cpp)
    target_link_libraries(coins PRIVATE amble::app)
    amble_add_walks(coins.walk PREFIX example. PROGRAM coins)
endif()
