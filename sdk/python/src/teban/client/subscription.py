"""Server streams that outlive their connections."""

import time
from collections import deque
from typing import Any

from google.protobuf.message import Message
from teban.client.connection import Connection, method_of, with_ids
from teban.client.errors import Code, Error, no_answer
from teban.client.transport import Reader

EVENT_FORMAT = 2
# It prevents a busy loop if a stream keeps breaking as soon as it opens.
RECONNECT_DELAY = 0.2


class Subscription:
    """A stream's request, which also holds the position to resume from."""

    def __init__(self, connection: Connection, request: Message) -> None:
        self.connection, self.request = connection, with_ids(request)
        self.reader: Reader | None = None
        self.token = ""
        self.items: deque[Any] = deque()
        self.is_over = False
        # The server's time less the local monotonic time.
        self.clock_offset: float | None = None

    def advance(self, message: Any) -> list[Any]:
        """Moves the position past a message, and returns the new items in it."""
        raise NotImplementedError

    def may_end(self) -> bool:
        """Whether an end with no error is the true one, and not a proxy's."""
        return False

    def may_resume(self) -> bool:
        return True

    async def receive(self) -> Any:
        """The next item, or None at the end."""
        try:
            while not self.items and not self.is_over:
                message = await self.read()
                if message is None or self.is_over:
                    self.finish()
                    continue
                if hasattr(message, "server_time") and message.HasField("server_time"):
                    self.clock_offset = message.server_time.ToNanoseconds() / 1e9 - time.monotonic()
                self.items.extend(self.advance(message))
        except Error:
            was_closed = self.is_over
            self.finish()
            if not was_closed:
                raise
        return self.items.popleft() if self.items else None

    async def read(self) -> Any:
        connection = self.connection
        if reader := self.reader:
            await connection.renew_guest()
            try:
                return await connection.answer(self.next_of(reader, connection.heartbeat_timeout))
            except Error as error:
                self.hang_up()
                is_expired = error.reason == "TOKEN_EXPIRED"
                is_cured = is_expired and await connection.token.replace(self.token)
                if self.is_over or not self.may_resume() or not (is_cured or error.is_transient):
                    raise
                pause = min(error.retry_after or 0, connection.retry_window)
            await connection.transport.sleep(RECONNECT_DELAY + pause)
        return await connection.retry(self.open)

    async def open(self, token: str) -> Any:
        """A gateway sends a first message at once, so a stream counts as open only with one."""
        if self.is_over:
            return None
        transport, self.token = self.connection.transport, token
        call = transport.start(method_of(self.request), self.request, token)
        self.reader = reader = transport.reader(call)
        try:
            return await self.next_of(reader, self.connection.timeout)
        except BaseException:
            self.hang_up()
            raise

    async def next_of(self, reader: Reader, timeout: float) -> Any:
        message = await reader.read(timeout)
        if message is None and not self.may_end():
            raise no_answer(self.connection.transport.url, "the stream ended early")
        return message

    def hang_up(self) -> None:
        reader, self.reader = self.reader, None
        if reader:
            reader.cancel()

    def finish(self) -> None:
        self.is_over = True
        self.hang_up()


class MatchWatch(Subscription):
    def advance(self, message: Any) -> list[Any]:
        self.request.cursor = message.cursor or self.request.cursor
        for event in message.events:
            self.request.after_version = event.version
            if event.HasField("match_ended"):
                self.finish()
        return list(message.events)

    def may_end(self) -> bool:
        # The caller may have had the last event already.
        return True


class PlayerWatch(Subscription):
    def advance(self, message: Any) -> list[Any]:
        self.request.cursor = message.cursor or self.request.cursor
        return [message] if message.events else []


class Feed(Subscription):
    def __init__(self, connection: Connection, request: Message) -> None:
        super().__init__(connection, request)
        self.request.max_format = self.request.max_format or EVENT_FORMAT

    def advance(self, message: Any) -> list[Any]:
        for event in message.events:
            if event.format > self.request.max_format:
                problem = (
                    f"match {event.match_id}, version {event.version}: the event has format "
                    f"{event.format}, and this reader knows up to {self.request.max_format}"
                )
                raise Error(Code.FAILED_PRECONDITION, "UNREADABLE_EVENT", problem)
        # An empty message moves the cursor if a filter skipped events, or `from_now` did.
        is_empty = not (message.events or message.notices or message.kept_results)
        if is_empty and message.cursor in (self.request.cursor, ""):
            return []
        self.request.cursor = message.cursor
        return [message]

    def may_end(self) -> bool:
        return not self.request.follow


class Seek(Subscription):
    def advance(self, message: Any) -> list[Any]:
        return [message.match] if message.HasField("match") else []

    async def result(self) -> Any:
        try:
            return await self.receive()
        finally:
            self.finish()


class Job(Subscription):
    """Starting a job is retried like any call, but the work of a broken one is lost."""

    def advance(self, message: Any) -> list[Any]:
        if message.done:
            self.finish()
        return [message] if message.ByteSize() else []

    def may_resume(self) -> bool:
        return False
