# The flags and the libraries of the build for a browser, under the names that the layers link. tools/web lays out two folders:
# AMBLE_WEB_HEADERS has links to libraries that are only headers, and AMBLE_WEB_SOURCES has Debian's source packages.
if(NOT AMBLE_WEB_HEADERS OR NOT AMBLE_WEB_SOURCES)
    message(FATAL_ERROR "Build for the browser with tools/web")
endif()

# A page should be small. Only the layers in which a frame spends its time give up some size for speed.
set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
set(hot_layers amble_geometry amble_physics amble_navigation amble_model amble_render)
add_compile_options("$<$<IN_LIST:$<TARGET_PROPERTY:NAME>,${hot_layers}>:-Os>")

# Where there are no threads, the library's jthread and stop_token are still only "experimental".
add_compile_options(-fwasm-exceptions -msimd128 $<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
add_link_options(-fwasm-exceptions -Wno-version-check)

# amble_web_library(NAME [ALIASES name...] [INCLUDES folder...] [DEFINITIONS text...] [SOURCES pattern...])
function(amble_web_library name)
    cmake_parse_arguments(PARSE_ARGV 1 library "" "" "ALIASES;INCLUDES;DEFINITIONS;SOURCES")
    set(scope INTERFACE)
    if(library_SOURCES)
        file(GLOB sources ${library_SOURCES})
    endif()
    if(sources)
        set(scope PUBLIC)
        add_library(web_${name} STATIC EXCLUDE_FROM_ALL ${sources})
        target_compile_options(web_${name} PRIVATE -w)
    else()
        add_library(web_${name} INTERFACE)
    endif()
    target_include_directories(web_${name} SYSTEM ${scope} ${library_INCLUDES})
    target_compile_definitions(web_${name} ${scope} ${library_DEFINITIONS})
    foreach(alias IN LISTS library_ALIASES)
        add_library(${alias} ALIAS web_${name})
    endforeach()
endfunction()

set(sources_at ${AMBLE_WEB_SOURCES})
amble_web_library(headers INCLUDES ${AMBLE_WEB_HEADERS} DEFINITIONS FMT_HEADER_ONLY
    ALIASES glm::glm fmt::fmt-header-only nlohmann_json::nlohmann_json)
amble_web_library(built_in INCLUDES ${EMSCRIPTEN_SYSROOT}/include/AL ALIASES Threads::Threads glfw PkgConfig::amble_openal)
amble_web_library(csv INCLUDES ${sources_at}/libcsv SOURCES ${sources_at}/libcsv/libcsv.c ALIASES amble_found::csv)
amble_web_library(imgui INCLUDES ${sources_at}/imgui ALIASES PkgConfig::amble_imgui
    DEFINITIONS IMGUI_IMPL_OPENGL_ES3 IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_METRICS_WINDOW
    SOURCES ${sources_at}/imgui/imgui*.cpp ${sources_at}/imgui/backends/imgui_impl_glfw.cpp
            ${sources_at}/imgui/backends/imgui_impl_opengl3.cpp)
amble_web_library(webp INCLUDES ${sources_at}/libwebp ${sources_at}/libwebp/src ALIASES PkgConfig::amble_libwebp
    SOURCES ${sources_at}/libwebp/src/dec/*.c ${sources_at}/libwebp/src/dsp/*.c ${sources_at}/libwebp/src/utils/*.c)
amble_web_library(zstd INCLUDES ${sources_at}/libzstd/lib ALIASES PkgConfig::amble_libzstd
    SOURCES ${sources_at}/libzstd/lib/common/*.c ${sources_at}/libzstd/lib/decompress/*.c)

# stb_vorbis takes the place of libsndfile.
file(CONFIGURE OUTPUT stb/image_write.c CONTENT "#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb_image_write.h>\n")
file(CONFIGURE OUTPUT stb/vorbis.c CONTENT "#include <stb_vorbis.h>\n")
amble_web_library(stb INCLUDES ${AMBLE_WEB_HEADERS}/stb SOURCES ${PROJECT_BINARY_DIR}/stb/*.c
    ALIASES PkgConfig::amble_stb PkgConfig::amble_sndfile)

# The support layer looks for these two itself.
set(AMBLE_UTFCPP ${AMBLE_WEB_HEADERS} CACHE PATH "")
file(CONFIGURE OUTPUT nlohmann_json/nlohmann_jsonConfig.cmake CONTENT "")
set(nlohmann_json_DIR ${PROJECT_BINARY_DIR}/nlohmann_json)
