amble_add_layer(replay USES world)
