"""One game, played a move at a time."""
