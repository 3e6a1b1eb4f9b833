# HDF5's target brings zlib, for PNG.
soundrose_ui_layer(soundrose::core soundrose_uses::hdf5)
