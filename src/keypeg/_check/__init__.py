"""Certificates: their file, and checking one. Nothing here imports from the search."""
