"""Measures Connect Four's Judge, in turns idle and while level 5 bots fill every worker."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

import grpc
from google.protobuf.duration_pb2 import Duration
from teban.engine.server import default_workers
from teban.game.v1.game_pb2 import Action, Setup, Step
from teban.rules.v1 import rules_pb2 as pb
from teban.rules.v1.rules_pb2_grpc import RulesServiceStub

EXAMPLE = Path(__file__).parents[3] / "examples/connect_four/rules.py"
POINT = pb.Point(game="connect_four", setup=Setup())
MOVE = pb.JudgeRequest(cases=[pb.Case(point=POINT, steps=[Step(action=Action(text="4"))])])
BOT = pb.ChooseActionRequest(point=POINT, level=5, time=Duration(seconds=2))
ROUNDS, SECONDS, BOTS = 10, 1.2, 2 * default_workers()


def latencies(rules: RulesServiceStub) -> list[float]:
    found, end = [], time.monotonic() + SECONDS
    while (began := time.monotonic()) < end:
        assert rules.Judge(MOVE, timeout=10).verdicts[0].rulings
        found.append(1000 * (time.monotonic() - began))
        time.sleep(0.005)
    return found


def measure(rules: RulesServiceStub) -> None:
    idle, busy = list[float](), list[float]()
    for _ in range(ROUNDS):
        idle += latencies(rules)
        bots = [rules.ChooseAction.future(BOT, timeout=10) for _ in range(BOTS)]
        busy += latencies(rules)
        assert not any(bot.done() for bot in bots), "the bots did not think throughout"
        assert all(bot.result().action for bot in bots)
    for name, times in ("idle", idle), (f"with {BOTS} bots", busy):
        p99 = statistics.quantiles(times, n=100)[-1]
        print(f"{name}: median {statistics.median(times):.2f} ms, 99th percentile {p99:.2f} ms")
    print(f"ratio of the medians: {statistics.median(busy) / statistics.median(idle):.2f}")


if __name__ == "__main__":
    command = [sys.executable, str(EXAMPLE), "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as service:
        try:
            assert service.stdout
            port = service.stdout.readline().split()[-1]
            options = [("grpc.enable_http_proxy", 0)]
            with grpc.insecure_channel(f"127.0.0.1:{port}", options) as channel:
                measure(RulesServiceStub(channel))
        finally:
            service.terminate()
