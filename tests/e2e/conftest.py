import pytest

pytest.register_assert_rewrite("harness")

from harness import Workspace  # noqa: E402
from standin import StandIn  # noqa: E402


@pytest.fixture
def ws(tmp_path):
    workspace = Workspace(tmp_path)
    yield workspace
    workspace.close()


@pytest.fixture
def serve():
    servers = []

    def start(*arguments, **options):
        servers.append(StandIn(*arguments, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.close()
