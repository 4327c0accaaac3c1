from tests.support.faults import real_engine  # noqa: F401
from tests.support.sshd import ssh  # noqa: F401
from tests.support.web import internet  # noqa: F401
