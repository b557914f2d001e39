amble_add_layer(support)
target_link_libraries(amble_support PUBLIC fmt::fmt Threads::Threads)
target_link_libraries(amble_support PRIVATE nlohmann_json::nlohmann_json)
