amble_add_layer(world USES physics model support)
target_link_libraries(amble_world PRIVATE nlohmann_json::nlohmann_json)
