"""The command line, the MCP server and the page."""
