import json
import os
import subprocess

import pytest
from own_server import server  # noqa: F401
from seaweed import seaweed  # noqa: F401


@pytest.fixture
def teban(tmp_path):
    # A test may set TEBAN_TOKEN for the consumer; these commands stay the host.
    env = dict(os.environ)

    def run(*args):
        command = ["teban", *args, "--json"]
        return json.loads(subprocess.check_output(command, cwd=tmp_path, env=env, timeout=60))

    return run


@pytest.fixture
def play(teban):
    def play(game, actions, *flags):
        match_id = teban("match", "create", game, "--player=ann", "--player=bo", *flags)["match_id"]
        for action in actions.split():
            teban("match", "act", match_id, action)
        return match_id

    return play
