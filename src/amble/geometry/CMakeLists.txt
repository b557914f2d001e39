amble_add_layer(geometry)
target_link_libraries(amble_geometry PUBLIC glm::glm)
