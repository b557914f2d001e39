file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(amble-demo ${sources})
amble_configure(amble-demo)
target_include_directories(amble-demo PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_include_directories(amble-demo SYSTEM PRIVATE ${amble_stb_INCLUDE_DIRS})
target_link_libraries(amble-demo PRIVATE amble::audio)
set_target_properties(amble-demo PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_test(NAME demo.AssetsAreUpToDate COMMAND amble-demo --check ${PROJECT_SOURCE_DIR}/assets)
