file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
add_custom_command(
    OUTPUT shader_files.cpp
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/shaders -DOUTPUT=shader_files.cpp
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_shaders.cmake
    DEPENDS ${shaders} embed_shaders.cmake
    COMMENT "Embedding the shaders")

amble_add_layer(render USES world
    PUBLIC_HEADERS picture_size.hpp quality.hpp)
target_sources(amble_render PRIVATE shader_files.cpp)
target_link_libraries(amble_render PRIVATE PkgConfig::amble_stb)
if(EMSCRIPTEN)
    return() # The browser has WebGL, which needs no loader.
endif()

find_program(AMBLE_GLAD glad REQUIRED)

# Without --reproducible, glad would download its specification.
set(glad_folder ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
    COMMAND ${AMBLE_GLAD} --quiet --reproducible --api gl:core=3.3 --out-path ${glad_folder}
            --extensions GL_KHR_debug,GL_ARB_clip_control,GL_EXT_texture_filter_anisotropic c
    COMMENT "Generating the OpenGL loader")
file(MAKE_DIRECTORY ${glad_folder}/include)
add_library(amble_glad STATIC ${glad_folder}/src/gl.c)
set_target_properties(amble_glad PROPERTIES EXPORT_NAME glad POSITION_INDEPENDENT_CODE ON)
target_compile_options(amble_glad PRIVATE -w)
target_include_directories(amble_glad SYSTEM PUBLIC $<BUILD_INTERFACE:${glad_folder}/include>)

target_link_libraries(amble_render PUBLIC amble_glad)
if(WIN32)
    target_link_libraries(amble_render PRIVATE opengl32 gdi32)
else()
    target_link_libraries(amble_render PRIVATE PkgConfig::amble_egl)
endif()
