amble_add_layer(replay USES world
    PUBLIC_HEADERS check.hpp recorder.hpp reports.hpp saved_game.hpp suite.hpp)
target_link_libraries(amble_replay PRIVATE amble_found::csv)
