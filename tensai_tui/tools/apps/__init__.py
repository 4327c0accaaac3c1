"""Opening apps, links and music."""
