"""From a prompt and the cache to what is injected."""
