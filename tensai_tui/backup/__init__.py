"""Everything that the user made, in one file, and back again."""
