"""Tools that open other apps or read what Android guards."""
