amble_add_layer(world USES navigation physics model support
    PUBLIC_HEADERS archive.hpp command.hpp component.hpp game_object.hpp sandbox.hpp settings.hpp world.hpp
                   collision/listener.hpp collision/queries.hpp components/*.hpp
                   level/component_types.hpp level/fields.hpp level/level.hpp
                   play/animation.hpp play/audio_source.hpp play/hands.hpp play/jump_pad.hpp play/ladder.hpp
                   play/npc.hpp play/rail.hpp play/route.hpp play/target.hpp play/toys.hpp play/water.hpp play/zone.hpp)
