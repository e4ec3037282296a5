"""The parts of the main window that every mode shares."""
