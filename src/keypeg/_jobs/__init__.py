"""Running jobs: tasks, the workers that do them, clusters, and checkpoints."""
