"""A game: its rule, its spaces of codes, and its clues."""
