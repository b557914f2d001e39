amble_add_layer(audit USES replay)
