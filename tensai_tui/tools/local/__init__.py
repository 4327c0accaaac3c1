"""Tools that need no network and no permission."""
