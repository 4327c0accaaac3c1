"""The user's own things, across the other subjects. It alone may import them."""
