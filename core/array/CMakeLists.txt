soundrose_core_layer(ABOVE sphere signal)
