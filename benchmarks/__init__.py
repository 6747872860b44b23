"""Speed and accuracy beside the peers. Run `python -m benchmarks DATA` from the repository root."""
