"""A listed game, and the strategies that rate a guess by its partition of the candidates."""
