"""The notes and their layers. `memory.py` is where every note is written, and `expiry.py` where one expires."""
