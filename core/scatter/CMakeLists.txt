soundrose_core_layer(ABOVE directivity)
soundrose_embed(soundrose_scatter talker_files "${PROJECT_SOURCE_DIR}/assets/modelled-talker.bin")
