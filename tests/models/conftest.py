from tests.support.hub import hub, ram  # noqa: F401
