"""The calls that the protos declare."""

import re
from typing import NamedTuple

from processes import DEPLOY


class Call(NamedTuple):
    component: str
    service: str
    method: str
    streams: bool


def declared_calls() -> list[Call]:
    calls = []
    for file in DEPLOY.parent.glob("proto/teban/*/v1/*.proto"):
        component = file.parts[-3]
        for service, body in re.findall(r"(?ms)^service (\w+) (.*?)^}", file.read_text()):
            for method, stream in re.findall(r"rpc (\w+)\([^)]*\)\s+returns \((stream )?", body):
                calls.append(
                    Call(component, f"teban.{component}.v1.{service}", method, bool(stream))
                )
    assert {call.streams for call in calls} == {False, True}
    return calls
