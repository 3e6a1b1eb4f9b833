soundrose_core_layer(ABOVE directivity locate USES soundrose_uses::json miniaudio)
file(GLOB presets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/arrays/*.json")
soundrose_embed(soundrose_io array_preset_files ${presets})
