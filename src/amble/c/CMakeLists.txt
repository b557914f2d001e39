# A shared library, which is what other languages can load. It exports only the functions of amble.h.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(amble_c SHARED ${sources})
add_library(amble::c ALIAS amble_c)
amble_configure(amble_c)
set_target_properties(amble_c PROPERTIES
    EXPORT_NAME c AMBLE_USES "" AMBLE_HEADERS amble/amble.h SOVERSION 0 CXX_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    INTERFACE_COMPILE_FEATURES "")
target_include_directories(amble_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
target_link_libraries(amble_c PRIVATE $<BUILD_INTERFACE:amble::physics>)
if(NOT WIN32)
    target_link_options(amble_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
