soundrose_core_layer(ABOVE scatter)
