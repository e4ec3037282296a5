"""What the mouse and the cell cursor do on the board in Set up."""
