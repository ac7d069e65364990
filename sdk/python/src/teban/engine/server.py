"""A rules service on a port."""

import hmac
import os
import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc
from google.protobuf.message_factory import GetMessageClass
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from teban.engine.game import Game
from teban.engine.rules import Catalog
from teban.engine.service import MAX_WAITING_BOTS, Service
from teban.rules.v1 import rules_pb2
from typing_extensions import Self

CONTRACT = rules_pb2.DESCRIPTOR.services_by_name["RulesService"]
THREADS = MAX_WAITING_BOTS + 64
OPTIONS = [
    # By default, a second service would share the port in silence, and get half of the calls.
    ("grpc.so_reuseport", 0),
    ("grpc.max_receive_message_length", 64 << 20),
    # A gateway pings its connections more often than gRPC allows by default.
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_ping_strikes", 0),
]


class Server:
    """A running rules service, for a test or a larger program. `serve` is the usual way.

        with teban.Server(Pig) as server:
            subprocess.run(["teban", "up", "--rules", server.address])

    Args:
        address: `HOST:PORT`, or a port on 127.0.0.1. Port 0 is any free one.
        earlier: The games' earlier versions, which judge the matches that began under them.
        secret: If given, callers must send it as `authorization: Bearer SECRET`.
        workers: The most bots that think at once, each in a process. With 0, they use threads.

    Raises:
        OSError: The address cannot be listened on.
    """

    _service_type: type[Service] = Service

    def __init__(
        self,
        *games: type[Game],
        address: str = "127.0.0.1:0",
        earlier: Iterable[type[Game]] = (),
        secret: str | None = None,
        workers: int | None = None,
    ) -> None:
        parts = re.fullmatch(r"(?:http://)?(?:(\S*):)?([0-9]{1,5})/?", address.strip())
        if not parts or int(parts[2]) > 65_535:
            raise OSError(f"{address!r} is not an address; expected HOST:PORT")
        host, count = parts[1] or "127.0.0.1", default_workers() if workers is None else workers
        self._service = self._service_type(Catalog(games, earlier), count)
        self._server = grpc.server(
            ThreadPoolExecutor(THREADS),
            [handlers(self._service)],
            [SecretCheck(secret)] if secret else [],
            OPTIONS,
        )
        self._health = health.HealthServicer()
        self._health.set(CONTRACT.full_name, health_pb2.HealthCheckResponse.SERVING)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        try:
            self.port: int = self._server.add_insecure_port(f"{host}:{parts[2]}")
        except RuntimeError:
            self._service.close()
            cause = "the port is taken, or the host is not this machine"
            raise OSError(f"cannot listen on {address}: {cause}; give another address") from None
        self.address = f"{'127.0.0.1' if host in ('0.0.0.0', '[::]') else host}:{self.port}"
        self._server.start()

    def stop(self, grace: float = 2.0) -> None:
        """Lets calls finish for up to `grace` seconds. Bots that are thinking answer at once."""
        self._health.enter_graceful_shutdown()
        self._service.close()
        self._server.stop(grace).wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def default_workers() -> int:
    """More than the cores, since a bot that shares a core plays better than one that waits."""
    return min(4 * (os.cpu_count() or 1), 32)


def handlers(service: Service) -> grpc.GenericRpcHandler:
    """gRPC answers UNIMPLEMENTED for the calls that the service lacks."""
    methods: dict[str, grpc.RpcMethodHandler[Any, Any]] = {
        method.name: grpc.unary_unary_rpc_method_handler(
            getattr(service, method.name),
            GetMessageClass(method.input_type).FromString,
            GetMessageClass(method.output_type).SerializeToString,
        )
        for method in CONTRACT.methods
        if hasattr(service, method.name)
    }
    return grpc.method_handlers_generic_handler(CONTRACT.full_name, methods)


class SecretCheck(grpc.ServerInterceptor):
    def __init__(self, secret: str) -> None:
        self.expected = f"Bearer {secret}".encode()

    def intercept_service(
        self, continuation: Callable[[Any], Any], handler_call_details: grpc.HandlerCallDetails
    ) -> Any:
        given = str(dict(handler_call_details.invocation_metadata).get("authorization", ""))
        is_health = handler_call_details.method.startswith("/grpc.health.v1.Health/")
        if is_health or hmac.compare_digest(given.encode(errors="replace"), self.expected):
            return continuation(handler_call_details)
        return grpc.stream_unary_rpc_method_handler(refuse)


def refuse(_: object, context: grpc.ServicerContext) -> None:
    message = "this service needs its secret; set TEBAN_EXTRA_RULES_SECRET for the caller"
    context.abort(grpc.StatusCode.UNAUTHENTICATED, message)
