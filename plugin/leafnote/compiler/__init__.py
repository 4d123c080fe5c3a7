"""Put all that a warm hook needs into the cache."""
