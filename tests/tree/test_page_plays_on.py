"""The page with guesses of the player's own, in a real browser, beside Python's solver."""
