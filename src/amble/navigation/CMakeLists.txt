amble_add_layer(navigation USES physics support)
