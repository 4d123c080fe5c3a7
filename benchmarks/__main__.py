"""The benchmarks that need no clones: `python -m benchmarks`, from the repository's root, with leafnote installed."""

from benchmarks import capture, languages, routing, speed

routing.main([])
languages.main()
capture.main([])
print()
speed.main([])
