"""Check a memory, and mend what is safe."""
