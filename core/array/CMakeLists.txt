soundrose_core_layer(ABOVE scatter)
file(GLOB dictionaries CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/dictionaries/*.bin")
soundrose_embed(soundrose_array dictionary_files ${dictionaries})
