"""Guesses that are all made in advance."""
