amble_add_layer(model USES geometry
    PUBLIC_HEADERS environment.hpp model.hpp shape_mesh.hpp statistics.hpp)
