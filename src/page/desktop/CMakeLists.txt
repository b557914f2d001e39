file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(amble_page STATIC ${sources})
amble_configure(amble_page)
find_library(AMBLE_B64 b64 REQUIRED)
target_link_libraries(amble_page PUBLIC amble_page_format amble::app
                      PRIVATE PkgConfig::amble_libwebp PkgConfig::amble_libzstd ${AMBLE_B64})
add_dependencies(amble_page amble_page_stamp)
target_include_directories(amble_page PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/..)
set_source_files_properties(stamp.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(AMBLE_INSTALL)
    # tools/web leaves it there. A package that is made without it says what to run.
    install(FILES ${PROJECT_SOURCE_DIR}/build-web/amble-web.html DESTINATION ${CMAKE_INSTALL_DATADIR}/amble
            COMPONENT program OPTIONAL)
endif()
