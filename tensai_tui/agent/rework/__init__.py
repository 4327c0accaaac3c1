"""Jobs on a text: which one a message wants, and whether the model did it."""
