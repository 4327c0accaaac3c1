"""How a reply is made."""
