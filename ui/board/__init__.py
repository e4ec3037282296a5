"""The board: painting functions that the window and every export share, and the widget that shows them."""
