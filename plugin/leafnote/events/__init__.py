"""One short function per hook, joining the other parts."""
