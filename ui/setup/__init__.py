"""Set up mode: the map, the fighters and the rules of a scene. See docs/setting-up.md."""
