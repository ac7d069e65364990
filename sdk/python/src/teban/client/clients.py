"""The sync and the asyncio client."""

import copy
import dataclasses
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar

from teban.client.calls import Calls
from teban.client.connection import Connection
from teban.client.play import Player, Turn
from teban.client.tokens import Token, TokenSource
from teban.client.transport import AsyncTransport, BlockingTransport, Transport, run
from teban.gateway.v1.match_pb2 import Match
from teban.log.v1.event_pb2 import Event
from typing_extensions import Self

DEFAULT_URL = "http://127.0.0.1:7700"


class BaseClient(Calls):
    _transport: ClassVar[type[Transport]]

    def __init__(
        self,
        url: str = DEFAULT_URL,
        token: TokenSource = None,
        *,
        timeout: float = 10.0,
        retry_window: float = 30.0,
        heartbeat_timeout: float = 25.0,
        root_certificates: bytes | None = None,
    ) -> None:
        """Makes a client for `http://HOST:PORT`, `https://HOST:PORT` or `HOST:PORT`.

        Args:
            token: A token, or a function that gives a fresh one whenever the last has expired.
            timeout: The seconds that one attempt may take. Imports, exports, verification,
                erasure, expiry and simulations get twelve times as long.
            retry_window: The seconds for which a failing call or a broken stream is retried.
            heartbeat_timeout: The seconds of silence after which a stream is resumed.
            root_certificates: PEM certificates to trust for `https://`, in place of gRPC's own.
        """
        transport = self._transport(url, root_certificates)
        self._connection = Connection(
            transport, Token(token, transport), timeout, retry_window, heartbeat_timeout
        )

    @property
    def token(self) -> str:
        """The token in use. Save a guest's to be the same player next time."""
        return self._connection.token.value

    @property
    def player_id(self) -> str:
        """Whose token is in use. It is empty until a token function has been called."""
        return self._connection.token.player_id

    def with_token(self, token: TokenSource) -> Self:
        """A client for another caller, on the same connection. Closing either closes both."""
        other, connection = copy.copy(self), self._connection
        other._connection = dataclasses.replace(
            connection, token=Token(token, connection.transport)
        )
        return other


class Client(BaseClient):
    """A connection to a gateway. Threads may share it.

    A write gets a request id. A call that breaks, times out or meets a temporary limit is sent
    again unchanged, so it is stored at most once. A refusal raises `teban.Error`.

        with teban.Client.guest("localhost:7700") as client:
            seats = [Seat(player_id=client.player_id), Seat(bot_level=1)]
            match = client.create_match(game="shogi", seats=seats).match
            match = client.play(match.match_id, lambda turn: random.choice(turn.legal))
    """

    _transport = BlockingTransport

    @classmethod
    def guest(cls, url: str = DEFAULT_URL, **settings: Any) -> Self:
        """Connects as a new guest, whose token is renewed while the client is in use."""
        client = cls(url, **settings)
        run(client._connection.become_guest())
        return client

    def play(
        self,
        match_id: str,
        choose: Callable[[Turn], str],
        on_event: Callable[[Event], object] | None = None,
    ) -> Match:
        """Plays `choose(turn)` at each of the caller's turns, and returns the finished match."""
        return run(Player(self._connection, match_id, choose, on_event).play())

    def close(self) -> None:
        """Ends the connection, with all its calls and streams."""
        run(self._connection.transport.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient(BaseClient):
    """A `Client` for asyncio. The functions that it is given may be async too.

    async with teban.AsyncClient("localhost:7700", token) as client:
        async for event in client.watch_match(match_id=match_id):
            print(event.version)
    """

    _transport = AsyncTransport

    @classmethod
    async def guest(cls, url: str = DEFAULT_URL, **settings: Any) -> Self:
        """Connects as a new guest, whose token is renewed while the client is in use."""
        client = cls(url, **settings)
        await client._connection.become_guest()
        return client

    async def play(
        self,
        match_id: str,
        choose: Callable[[Turn], str | Awaitable[str]],
        on_event: Callable[[Event], object] | None = None,
    ) -> Match:
        """Plays `choose(turn)` at each of the caller's turns, and returns the finished match.

        Events are still read while an async `choose` thinks, and it is cancelled if its turn ends.
        """
        return await Player(self._connection, match_id, choose, on_event).play()

    async def close(self) -> None:
        """Ends the connection, with all its calls and streams."""
        await self._connection.transport.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
