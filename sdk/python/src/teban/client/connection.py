"""What every call has in common: its ids, its token, and when it is tried again."""

import copy
import random
import secrets
import time
import uuid
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from teban.client.errors import Code, Error, from_rpc, no_answer
from teban.client.tokens import Token
from teban.client.transport import Transport
from teban.gateway.v1 import feed_pb2, match_pb2, player_pb2, simulation_pb2

T = TypeVar("T")
# An address that accepts connections but has never answered is probably the wrong one.
FIRST_RETRY_WINDOW = 5.0
MIN_BACKOFF, MAX_BACKOFF = 0.025, 0.5
RENEWAL_RETRY_DELAY = 10.0
SLOW_CALLS = (
    "ImportMatch", "ExportMatch", "ErasePlayer", "ExportPlayer", "VerifyMatches", "ExpireMatches",
    "GetRecord", "ViewLine", "RunPlayouts", "DescribeKit", "RunSkills",
)  # fmt: skip
METHODS: dict[str, MethodDescriptor] = {
    method.input_type.full_name: method
    for module in (feed_pb2, match_pb2, player_pb2, simulation_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
    for method in service.methods
}
# A program that seeds `random` must not make all its copies retry in step.
jitter = random.SystemRandom()


@dataclass(frozen=True)
class Connection:
    transport: Transport
    token: Token
    timeout: float
    retry_window: float
    heartbeat_timeout: float

    async def call(self, request: Message) -> Any:
        request = with_ids(request)
        return await self.retry(lambda token: self.send(request, token))

    async def send(self, request: Message, token: str) -> Any:
        method = method_of(request)
        timeout = self.timeout * (12 if method.name in SLOW_CALLS else 1)
        call = self.transport.start(method, request, token, timeout=timeout)
        return await self.transport.resolve(call)

    async def retry(self, attempt: Callable[[str], Awaitable[T]]) -> T:
        """Makes attempts, each with a token, until one is answered or the retry window ends."""
        began, backoff = time.monotonic(), MIN_BACKOFF
        has_connected = is_refreshed = False
        while True:
            await self.renew_guest()
            token = await self.token.current()
            try:
                return await self.answer(attempt(token))
            except Error as error:
                if error.reason == "TOKEN_EXPIRED":
                    if is_refreshed or not await self.token.replace(token):
                        raise
                    is_refreshed = True
                    continue
                has_connected |= error.reason != "UNREACHABLE"
                # The backoff is added, so that callers refused together do not retry together.
                pause = (error.retry_after or 0) + jitter.uniform(backoff, 2 * backoff)
                left = self.window(has_connected) - (time.monotonic() - began)
                if not error.is_transient or pause >= left:
                    raise
            await self.transport.sleep(pause)
            backoff, is_refreshed = min(2 * backoff, MAX_BACKOFF), False

    def window(self, has_connected: bool) -> float:
        if self.transport.has_answered:
            return self.retry_window
        return min(self.retry_window, FIRST_RETRY_WINDOW) if has_connected else 0

    async def answer(self, pending: Awaitable[T]) -> T:
        """Waits for one message, and turns a failure into an `Error`."""
        transport = self.transport
        try:
            message = await pending
        except TimeoutError:
            error = no_answer(transport.url, "the stream fell silent", Code.DEADLINE_EXCEEDED)
        except grpc.RpcError as failure:
            error = from_rpc(failure, transport.url)
        else:
            transport.has_answered = True
            return message
        transport.require_open()
        transport.has_answered |= error.reason not in ("UNREACHABLE", "NO_ANSWER")
        raise error

    async def renew_guest(self) -> None:
        token = self.token
        if time.time() >= token.renew_time:
            token.renew_time = time.time() + RENEWAL_RETRY_DELAY
            # The present token is still good, so a failure need not fail the caller's call.
            with suppress(Error):
                renewal = self.send(player_pb2.RenewGuestRequest(), token.value)
                token.adopt_guest((await self.answer(renewal)).guest)

    async def become_guest(self) -> None:
        try:
            self.token.adopt_guest((await self.call(player_pb2.CreateGuestRequest())).guest)
        except BaseException:
            await self.transport.close()
            raise


def method_of(request: Message) -> MethodDescriptor:
    return METHODS[request.DESCRIPTOR.full_name]


def with_ids(given: Message) -> Any:
    """A copy with a request id. A caller's own id gets no entropy: a repeat must be the same."""
    request: Any = copy.deepcopy(given)
    if getattr(request, "request_id", None) == "":
        request.request_id = str(uuid.uuid4())
        if getattr(request, "entropy", None) == "":
            request.entropy = secrets.token_hex(16)
    return request
