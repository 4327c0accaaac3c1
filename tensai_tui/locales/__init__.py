"""One folder a language: its lexicon, its messages and its ways to ask."""
