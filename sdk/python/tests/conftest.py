import sys
from pathlib import Path

import pytest
from fake_gateway import FakeGateway
from forms import FORMS
from programs import Up

sys.path.append(str(Path(__file__).parents[3] / "examples/swiss"))


@pytest.fixture
def gateway():
    with FakeGateway() as gateway:
        yield gateway


@pytest.fixture(params=FORMS)
def connect(request):
    """Makes clients of each form, which the test calls as if both were sync."""
    with FORMS[request.param]() as form:
        yield form


@pytest.fixture(scope="session")
def shared_up(tmp_path_factory):
    with Up(tmp_path_factory.mktemp("up")) as up:
        yield up
