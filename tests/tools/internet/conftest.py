from tests.support.web import internet  # noqa: F401
