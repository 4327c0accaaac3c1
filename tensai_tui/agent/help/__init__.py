"""Questions about tensai itself, answered with no model."""
