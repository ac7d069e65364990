"""A gateway that answers each call from a script, and keeps what it was sent."""

import threading
import time
from collections import defaultdict, deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

import grpc
from google.protobuf.message_factory import GetMessageClass
from google.rpc.error_details_pb2 import ErrorInfo, RetryInfo
from google.rpc.status_pb2 import Status
from teban.client.connection import METHODS

Code = grpc.StatusCode
# The call says no more until its caller hangs up.
SILENCE = object()


@dataclass
class Fail:
    code: Code
    reason: str = ""
    delay: float | None = None
    metadata: dict = field(default_factory=dict)

    def abort(self, context):
        status = Status(code=self.code.value[0])
        if self.reason:
            status.details.add().Pack(
                ErrorInfo(domain="teban", reason=self.reason, metadata=self.metadata)
            )
        if self.delay is not None:
            status.details.add().Pack(RetryInfo(retry_delay={"nanos": int(self.delay * 1e9)}))
        context.set_trailing_metadata([("grpc-status-details-bin", status.SerializeToString())])
        context.abort(self.code, "as scripted")


@dataclass
class Call:
    request: Any
    token: str
    time: float
    ended: threading.Event


class FakeGateway(AbstractContextManager):
    def __init__(self, credentials=None):
        self.scripts, self.calls = defaultdict(deque), defaultdict(list)
        handlers = [
            grpc.method_handlers_generic_handler(
                method.containing_service.full_name, {method.name: self.handler(method)}
            )
            for method in METHODS.values()
        ]
        self.server = grpc.server(ThreadPoolExecutor(16), handlers)
        if credentials:
            port = self.server.add_secure_port("127.0.0.1:0", credentials)
        else:
            port = self.server.add_insecure_port("127.0.0.1:0")
        self.address = f"127.0.0.1:{port}"
        self.server.start()

    def script(self, name, *answers):
        """One answer for each call, and the last for all later ones. A stream's is a list."""
        self.scripts[name].extend(answers)

    def requests(self, name):
        return [call.request for call in self.calls[name]]

    def tokens(self, name):
        return [call.token for call in self.calls[name]]

    def handler(self, method):
        asked, answered = map(GetMessageClass, (method.input_type, method.output_type))

        def answer(request, context):
            token = dict(context.invocation_metadata()).get("authorization", "")
            call = Call(request, token.removeprefix("Bearer "), time.monotonic(), threading.Event())
            context.add_callback(call.ended.set)
            self.calls[method.name].append(call)
            script = self.scripts[method.name]
            parts = script.popleft() if len(script) > 1 else script[0]
            parts = parts(call) if callable(parts) else parts
            for part in parts if isinstance(parts, list) else [parts]:
                if isinstance(part, Fail):
                    part.abort(context)
                elif part is SILENCE:
                    call.ended.wait(60)
                elif isinstance(part, threading.Event):
                    part.wait(60)
                else:
                    yield answered(**part)

        return grpc.unary_stream_rpc_method_handler(
            answer, asked.FromString, answered.SerializeToString
        )

    def __exit__(self, *_):
        self.server.stop(0).wait()
