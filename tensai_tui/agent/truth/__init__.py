"""What a model may claim, and on what evidence."""
