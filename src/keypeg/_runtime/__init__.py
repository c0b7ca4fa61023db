"""The machine: kernels, memory, threads, stopping and files."""
