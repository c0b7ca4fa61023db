"""Planning a proof: what is known at the top of a search, and which tasks to do next."""
