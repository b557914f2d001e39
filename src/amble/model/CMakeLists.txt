amble_add_layer(model USES geometry
    PUBLIC_HEADERS animation.hpp declared_physics.hpp deformation.hpp environment.hpp model.hpp shape_mesh.hpp statistics.hpp)
