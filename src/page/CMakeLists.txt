# A level as a web page. This folder has the format, desktop/ writes it for `amble export`, and browser/ plays it.
# It is a part of the program, and not an installed layer.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(amble_page_format STATIC ${sources})
amble_configure(amble_page_format)
if(NOT EMSCRIPTEN)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(amble_libwebp REQUIRED IMPORTED_TARGET libwebp)
    pkg_check_modules(amble_libzstd REQUIRED IMPORTED_TARGET libzstd)
endif()
target_link_libraries(amble_page_format PUBLIC amble::world PRIVATE PkgConfig::amble_libwebp PkgConfig::amble_libzstd)

# A program takes only a runtime of the same sources, so that it reads the same format and plays to the same bits.
set(stamp ${CMAKE_CURRENT_BINARY_DIR}/stamp.txt)
add_custom_target(amble_page_stamp BYPRODUCTS ${stamp} VERBATIM COMMENT "Hashing the sources"
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DOUTPUT=${stamp}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/stamp.cmake)

if(EMSCRIPTEN)
    add_subdirectory(browser)
elseif(TARGET amble_app)
    add_subdirectory(desktop)
endif()
