"""Turn the text of each kind of file into data, and back."""
