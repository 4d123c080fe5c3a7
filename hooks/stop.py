"""The Stop hook. Run it with the Python that has leafnote installed."""

import sys

try:
    from leafnote.hooks.run import run_hook
except ImportError:
    print("leafnote is not installed in", sys.executable, file=sys.stderr)
else:
    run_hook(sys.argv[1:], "Stop")
