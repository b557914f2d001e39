add_executable(amble-web main.cpp)
amble_configure(amble-web)
target_link_libraries(amble-web PRIVATE amble_page_format amble::app PkgConfig::amble_imgui)
set(libraries ${CMAKE_CURRENT_SOURCE_DIR}/bridge.js ${PROJECT_SOURCE_DIR}/src/amble/app/browser/input.js)
set_target_properties(amble-web PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS "${libraries}")
list(TRANSFORM libraries PREPEND --js-library=)
target_link_options(amble-web PRIVATE ${libraries} -lopenal
    -sUSE_GLFW=3 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS=0
    -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=startAmble -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=64MB
    -sSTACK_SIZE=8MB) # As on Linux, which the limits on nesting were set for.

set(page ${PROJECT_BINARY_DIR}/amble-web.html)
add_custom_command(OUTPUT ${page} VERBATIM
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/assemble ${PROJECT_BINARY_DIR} ${stamp} ${AMBLE_WEB_SOURCES} ${EMSCRIPTEN_ROOT_PATH}
    DEPENDS amble-web amble_page_stamp ${stamp} assemble page.html page.css page.js
    COMMENT "Assembling the page")
add_custom_target(amble-web-page ALL DEPENDS ${page})
