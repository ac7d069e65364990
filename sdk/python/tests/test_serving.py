"""`python rules.py` as a process."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import grpc
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from programs import channel, serving, wait_for
from teban.rules.v1 import rules_pb2 as pb

GAMES = Path(__file__).with_name("games.py")


def choose(service, level, seconds=60, game="moody"):
    request = pb.ChooseActionRequest(point={"game": game}, level=level, seed=1)
    request.time.FromMilliseconds(int(seconds * 1000))
    return service.rules.ChooseAction.future(request, timeout=90)


def noted(note):
    """The worker's id, its parent's and its niceness."""
    found = [int(word) for word in wait_for(lambda: note.exists() and note.read_text()).split()]
    note.unlink()
    return found


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", str(pid)], capture_output=True, check=False).stdout
    return state.strip()[:1] not in (b"", b"Z")


def test_the_secret_guards_all_but_health_and_a_taken_port_is_an_error():
    with serving(GAMES, TEBAN_EXTRA_RULES_SECRET="sesame") as service:
        for metadata in [], [("authorization", "Bearer sesam")]:
            with pytest.raises(grpc.RpcError) as raised:
                service.rules.ListGames(pb.ListGamesRequest(), metadata=metadata)
            assert raised.value.code() == grpc.StatusCode.UNAUTHENTICATED
        right = [("authorization", "Bearer sesame")]
        assert service.rules.ListGames(pb.ListGamesRequest(), metadata=right).games
        with channel(service.address) as opened:
            health = HealthStub(opened).Check(HealthCheckRequest())
        assert health.status == HealthCheckResponse.SERVING
        command = [sys.executable, GAMES, service.address]
        second = subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)
        assert second.returncode == 1 and "the port is taken" in second.stderr


def test_a_restart_changes_no_answer_and_new_code_changes_the_revision(tmp_path):
    def answers(script, seed):
        with serving(script, PYTHONHASHSEED=seed) as service:
            start = service.rules.Start(pb.StartRequest(game="words"))
            return start, choose(service, 2, game="words").result()

    changed = tmp_path / "games.py"
    changed.write_text(GAMES.read_text().replace("self.left.remove", "self.left.discard"))
    first = answers(GAMES, "1")
    assert answers(GAMES, "2") == first
    assert answers(changed, "1")[0].state.revision != first[0].state.revision


def test_a_worker_that_dies_or_hangs_is_replaced_and_never_holds_up_judging(tmp_path):
    note, seen = tmp_path / "note", set()

    def works_anew():
        assert choose(service, 1).result().action == "h"
        worker, parent, niceness = noted(note)
        assert worker not in seen and worker != service.pid and niceness >= min(os.nice(0) + 1, 19)
        seen.add(worker)
        return worker, parent

    with serving(GAMES, NOTE=str(note)) as service:
        works_anew()
        assert choose(service, 2).result().action
        noted(note)
        works_anew()
        hung = choose(service, 3, seconds=0.3)
        assert service.rules.Judge(pb.JudgeRequest(cases=[{"point": {"game": "words"}}])).verdicts
        assert hung.result().action and choose(service, 5, seconds=0).result().action
        # Both descend from the service that this test started.
        for pid in works_anew():
            os.kill(pid, signal.SIGKILL)
            wait_for(lambda pid=pid: not is_running(pid))
        works_anew()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_the_service(tmp_path, number):
    with serving(GAMES, NOTE=str(tmp_path / "note")) as service:
        thinking = choose(service, 3)
        worker, parent, _ = noted(tmp_path / "note")
        service.send_signal(number)
        assert service.wait() == (-number if number == signal.SIGKILL else 0)
        wait_for(lambda: not is_running(worker) and not is_running(parent))
        assert number == signal.SIGKILL or thinking.result().action
