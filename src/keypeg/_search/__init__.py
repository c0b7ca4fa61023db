"""The exact search, cut into tasks. ext/exact/problem.pxi defines its cost."""
