"""The benchmarks that need no clones: `python -m benchmarks`, from the repository's root, with leafnote installed."""

from benchmarks import capture, routing, speed

routing.main([])
capture.main([])
print()
speed.main([])
