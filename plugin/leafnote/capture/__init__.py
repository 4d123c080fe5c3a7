"""Notice what the user wants kept, and draft its note."""
