"""The parsers of each kind of file. They run in a process of their own."""
