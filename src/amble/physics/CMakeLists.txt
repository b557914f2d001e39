amble_add_layer(physics USES geometry
    PUBLIC_HEADERS bodies/definitions.hpp bodies/joint_definition.hpp
                   mover/eye.hpp mover/mover.hpp mover/mover_settings.hpp mover/mover_state.hpp mover/obstacles.hpp)
