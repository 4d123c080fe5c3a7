"""All that a warm hook needs, compiled from the memory. No other part knows its SQL."""
