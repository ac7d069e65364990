"""All that differs between the sync and the asyncio client: how to send, read and wait."""

import asyncio
import inspect
import threading
from abc import ABC, abstractmethod
from collections.abc import Coroutine
from contextlib import AbstractAsyncContextManager, suppress
from typing import Any, Protocol, TypeVar
from urllib.parse import urlsplit

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from teban.client.errors import Code, Error

T = TypeVar("T")
OPTIONS = [
    ("grpc.max_receive_message_length", 128 << 20),
    ("grpc.enable_http_proxy", 0),
    ("grpc.use_local_subchannel_pool", 1),
    # A player's clock may run while the client waits to reconnect.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 500),
    # Despite its name, this is the time that connecting may take.
    ("grpc.min_reconnect_backoff_ms", 3_000),
    # Pings close a connection to a frozen peer, so that a retry gets a new one.
    ("grpc.keepalive_time_ms", 5_000),
    ("grpc.keepalive_timeout_ms", 5_000),
    ("grpc.http2.ping_timeout_ms", 5_000),
    ("grpc.http2.max_pings_without_data", 0),
]


class Reader(Protocol):
    """An open stream."""

    async def read(self, timeout: float) -> Any:
        """The next message, or None at the end. It raises `TimeoutError` after a silence."""

    def cancel(self) -> None:
        """Ends the call."""


class Transport(ABC):
    """A channel to a gateway, which is opened on first use."""

    grpc_api: Any

    def __init__(self, url: str, root_certificates: bytes | None) -> None:
        url = url.strip().rstrip("/")
        self.url = url if "://" in url else f"http://{url}"
        self.target = target_of(self.url, needs_tls=root_certificates is not None)
        self.roots = root_certificates
        self.channel: Any = None
        self.opening = threading.Lock()
        self.closed = threading.Event()
        self.has_answered = False

    def start(self, method: MethodDescriptor, request: Message, token: str, **options: Any) -> Any:
        self.require_open()
        with self.opening:
            self.channel = self.channel or self.connect()
        kind = self.channel.unary_stream if method.server_streaming else self.channel.unary_unary
        path = f"/{method.containing_service.full_name}/{method.name}"
        send = kind(path, type(request).SerializeToString, response_of(method).FromString)
        metadata = [("authorization", f"Bearer {token}")] if token else []
        return send(request, metadata=metadata, **options)

    def connect(self) -> Any:
        if self.url.startswith("http:"):
            return self.grpc_api.insecure_channel(self.target, OPTIONS)
        credentials = grpc.ssl_channel_credentials(self.roots)
        return self.grpc_api.secure_channel(self.target, credentials, OPTIONS)

    def require_open(self) -> None:
        if self.closed.is_set():
            raise Error(Code.CANCELLED, "CLIENT_CLOSED", "the client has been closed")

    async def close(self) -> None:
        self.closed.set()
        if self.channel:
            await self.resolve(self.channel.close())

    @abstractmethod
    def reader(self, call: Any) -> Reader: ...

    @abstractmethod
    async def resolve(self, result: Any) -> Any:
        """What a call or a user's function gave, awaited if need be."""

    @abstractmethod
    async def sleep(self, seconds: float) -> None: ...

    @abstractmethod
    def new_lock(self) -> AbstractAsyncContextManager[Any]: ...


class BlockingTransport(Transport):
    """Its coroutines block and never suspend, so `run` needs no event loop."""

    grpc_api = grpc

    def reader(self, call: Any) -> Reader:
        return BlockingReader(call)

    async def resolve(self, result: Any) -> Any:
        if inspect.iscoroutine(result):
            result.close()
            raise TypeError("teban.Client cannot call an async function; use teban.AsyncClient")
        return result

    async def sleep(self, seconds: float) -> None:
        self.closed.wait(seconds)

    def new_lock(self) -> AbstractAsyncContextManager[Any]:
        return BlockingLock()


class BlockingLock:
    def __init__(self) -> None:
        self.lock = threading.Lock()

    async def __aenter__(self) -> None:
        self.lock.acquire()

    async def __aexit__(self, *_: object) -> None:
        self.lock.release()


class BlockingReader:
    def __init__(self, call: Any) -> None:
        self.call, self.is_silent = call, False

    async def read(self, timeout: float) -> Any:
        timer = threading.Timer(timeout, self.give_up)
        timer.daemon = True
        timer.start()
        try:
            return next(self.call, None)
        except grpc.RpcError:
            if self.is_silent:
                raise TimeoutError from None
            raise
        finally:
            timer.cancel()

    def give_up(self) -> None:
        self.is_silent = True
        self.cancel()

    def cancel(self) -> None:
        self.call.cancel()


class AsyncTransport(Transport):
    grpc_api = grpc.aio

    def reader(self, call: Any) -> Reader:
        return AsyncReader(call)

    async def resolve(self, result: Any) -> Any:
        return await result if inspect.isawaitable(result) else result

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def new_lock(self) -> AbstractAsyncContextManager[Any]:
        return asyncio.Lock()


class AsyncReader:
    def __init__(self, call: Any) -> None:
        self.call = call
        self.pending: asyncio.Future[Any] | None = None

    async def read(self, timeout: float) -> Any:
        # The read is a task of its own, so that a caller who is cancelled loses no message.
        if self.pending is None:
            self.pending = asyncio.ensure_future(self.call.read())
            self.pending.add_done_callback(lambda read: read.cancelled() or read.exception())
        await asyncio.wait([self.pending], timeout=timeout)
        if not self.pending.done() or self.pending.cancelled():
            raise TimeoutError
        read, self.pending = self.pending, None
        return None if read.result() is grpc.aio.EOF else read.result()

    def cancel(self) -> None:
        with suppress(RuntimeError):  # The event loop may have closed.
            self.call.cancel()


def run(coroutine: Coroutine[Any, Any, T]) -> T:
    """Runs a coroutine that uses a `BlockingTransport`."""
    try:
        coroutine.send(None)
    except StopIteration as finished:
        result: T = finished.value
        return result
    raise AssertionError("a blocking transport never suspends")


def response_of(method: MethodDescriptor) -> type[Message]:
    return GetMessageClass(method.output_type)


def target_of(url: str, needs_tls: bool) -> str:
    schemes = {"https": 443} if needs_tls else {"http": 80, "https": 443}
    with suppress(ValueError):
        parts = urlsplit(url)
        is_bare = url == f"{parts.scheme}://{parts.netloc}" and not set("@ ") & set(url)
        if parts.scheme in schemes and parts.hostname and is_bare:
            port = "" if parts.port else f":{schemes[parts.scheme]}"
            return f"dns:///{parts.netloc}{port}"
    forms = " or ".join(f"{scheme}://HOST:PORT" for scheme in schemes)
    message = f"{url!r} is not a gateway's address; expected {forms}"
    raise Error(Code.INVALID_ARGUMENT, "INVALID_URL", message)
