"""English, the source language. Its ways to ask for a tool are beside that tool."""
