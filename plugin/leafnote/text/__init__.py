"""Work on text that knows nothing of notes: words, sentences, secrets, shell lines and wording."""
