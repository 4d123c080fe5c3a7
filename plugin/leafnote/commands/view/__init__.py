"""The memory as one offline HTML page."""
