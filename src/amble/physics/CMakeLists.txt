amble_add_layer(physics USES geometry)
