# It links no importer, so that it builds wherever the simulation does. tools/determinism runs it.
add_executable(amble-hashes main.cpp)
amble_configure(amble-hashes)
target_include_directories(amble-hashes PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(amble-hashes PRIVATE amble::replay)
set_target_properties(amble-hashes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT AMBLE_TESTS)
    set_target_properties(amble-hashes PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
