find_package(glfw3 3.3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

amble_add_layer(app USES audio render audit)
target_compile_definitions(amble_app PRIVATE GLFW_INCLUDE_NONE)
set_source_files_properties(demo.cpp PROPERTIES COMPILE_DEFINITIONS AMBLE_ASSETS="${PROJECT_SOURCE_DIR}/assets")
target_link_libraries(amble_app PRIVATE PkgConfig::imgui glfw)
