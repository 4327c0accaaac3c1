"""What people say, in English or French, as values. Doubt is an error, never a guess."""
