"""A strategy written out for every secret: built, replayed, saved and drawn."""
