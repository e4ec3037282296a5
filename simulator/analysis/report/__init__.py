"""A result as one HTML page that needs no other file, no script and no network."""

from simulator.analysis.report.page import html_of

__all__ = ["html_of"]
