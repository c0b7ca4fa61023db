"""The public calls that search or build, and their one way into the planning and the jobs."""
