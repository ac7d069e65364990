"""A subscription as an iterator, in each form."""

import time
from typing import Generic, TypeVar

from google.protobuf.timestamp_pb2 import Timestamp
from teban.client.subscription import Subscription
from teban.client.transport import run

T = TypeVar("T")


class BaseStream:
    def __init__(self, subscription: Subscription) -> None:
        self._subscription = subscription

    @property
    def server_time(self) -> Timestamp | None:
        """The server's time now, counted on from a watch's last message. See `Clock.update`."""
        if (offset := self._subscription.clock_offset) is None:
            return None
        now = Timestamp()
        now.FromNanoseconds(int((offset + time.monotonic()) * 1e9))
        return now

    def close(self) -> None:
        """Ends the stream, also for another thread or task that is waiting on it."""
        self._subscription.finish()
        self._subscription.items.clear()

    def __del__(self) -> None:
        self.close()


class Stream(BaseStream, Generic[T]):
    """A stream that resumes by itself, with no gap or repeat, when it breaks or falls silent.

    It opens on first use, leaves out heartbeats, and ends after an `Error`.

        for event in client.watch_match(match_id=match_id):
            print(event.version, event.WhichOneof("kind"))
    """

    def __iter__(self) -> "Stream[T]":
        return self

    def __next__(self) -> T:
        item: T | None = run(self._subscription.receive())
        if item is None:
            raise StopIteration
        return item

    def __enter__(self) -> "Stream[T]":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncStream(BaseStream, Generic[T]):
    """A `Stream` for `async for`. Cancelling a wait for the next item loses no item."""

    def __aiter__(self) -> "AsyncStream[T]":
        return self

    async def __anext__(self) -> T:
        item: T | None = await self._subscription.receive()
        if item is None:
            raise StopAsyncIteration
        return item

    async def __aenter__(self) -> "AsyncStream[T]":
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()
