"""One module for each question that many fights can answer."""
