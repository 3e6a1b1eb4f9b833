soundrose_core_layer(ABOVE base)
