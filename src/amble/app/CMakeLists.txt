amble_add_layer(app USES audio render audit
    PUBLIC_HEADERS app.hpp app_frame.hpp hud.hpp)
target_compile_definitions(amble_app PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(amble_app PRIVATE PkgConfig::amble_imgui glfw)
