"""Other tools' maps, and plain pictures, as the `[map]` table of a scene. See docs/maps.md."""

from simulator.files.maps.detect import MAP_SUFFIXES, import_map, looks_like_map
from simulator.files.maps.result import ImportedMap

__all__ = ["MAP_SUFFIXES", "ImportedMap", "import_map", "looks_like_map"]
