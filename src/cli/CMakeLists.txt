find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(NOT TARGET amble_app)
    list(FILTER sources EXCLUDE REGEX "/(shipped_files|walk|render)[^/]*\\.cpp$")
endif()
if(NOT TARGET amble_page)
    list(FILTER sources EXCLUDE REGEX "/export\\.cpp$")
endif()
add_executable(amble ${sources})
add_executable(amble::amble ALIAS amble)
amble_configure(amble)
file(RELATIVE_PATH installed_assets ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/amble)
target_compile_definitions(amble PRIVATE AMBLE_VERSION="${PROJECT_VERSION}" AMBLE_WINDOW=$<TARGET_EXISTS:amble_app>
                           AMBLE_EXPORT=$<TARGET_EXISTS:amble_page> AMBLE_INSTALLED_ASSETS="${installed_assets}")
target_link_libraries(amble PRIVATE amble::import amble::audit $<TARGET_NAME_IF_EXISTS:amble_app> $<TARGET_NAME_IF_EXISTS:amble_page>
                      CLI11::CLI11)

# Until it is installed, the program finds the demo through this link beside it.
set_target_properties(amble PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/assets SYMBOLIC COPY_ON_ERROR)
endif()
