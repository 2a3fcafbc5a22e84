# The adapter for wlr_scene.
