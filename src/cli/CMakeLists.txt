find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT TARGET amble_app)
    list(FILTER sources EXCLUDE REGEX "/(walk|render)[^/]*\\.cpp$")
endif()
add_executable(amble ${sources})
amble_configure(amble)
target_compile_definitions(amble PRIVATE AMBLE_VERSION="${PROJECT_VERSION}" AMBLE_WINDOW=$<TARGET_EXISTS:amble_app>)
target_link_libraries(amble PRIVATE amble::import amble::world CLI11::CLI11 nlohmann_json::nlohmann_json
                      $<TARGET_NAME_IF_EXISTS:amble_replay> $<TARGET_NAME_IF_EXISTS:amble_audit>
                      $<TARGET_NAME_IF_EXISTS:amble_app>)
set_target_properties(amble PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
