"""What people say, in any language of `locales`, as values. Doubt is an error, never a guess."""
