amble_add_layer(model USES geometry)
