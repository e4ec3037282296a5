"""Changes to a scene as plain data. Each gives a new document and leaves the old one alone."""
