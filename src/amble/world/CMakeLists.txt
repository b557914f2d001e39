find_package(nlohmann_json REQUIRED)

amble_add_layer(world USES physics model support)
target_link_libraries(amble_world PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
