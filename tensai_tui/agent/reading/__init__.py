"""What the user's own words ask for."""
