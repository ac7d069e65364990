"""The caller's token, and how a fresh one is got."""

import base64
import json
import math
import re
import time
from collections.abc import Awaitable, Callable
from typing import Any

from teban.client.errors import Code, Error
from teban.client.transport import Transport
from teban.gateway.v1.player_pb2 import Guest

TokenSource = str | Callable[[], str | Awaitable[str]] | None
# A guest's token is valid for 30 days, and is renewed half-way.
GUEST_RENEWAL_MARGIN = 15 * 86_400


class Token:
    def __init__(self, source: TokenSource, transport: Transport) -> None:
        self.transport, self.lock = transport, transport.new_lock()
        self.fetch = source if callable(source) else None
        self.value = self.player_id = ""
        self.renew_time = math.inf
        if isinstance(source, str):
            self.adopt(source)

    async def current(self) -> str:
        if not self.value:
            await self.replace("")
        return self.value

    async def replace(self, expired: str) -> bool:
        """Whether there is a newer token than this. Concurrent calls share one fetch."""
        async with self.lock:
            if self.fetch and self.value == expired:
                self.adopt(await self.transport.resolve(self.fetch()))
        return self.value != expired

    def adopt(self, token: str) -> None:
        if not re.fullmatch("[!-~]*", token.strip()):
            message = "the token has a space, or a character that is not printable ASCII"
            raise Error(Code.UNAUTHENTICATED, "TOKEN_INVALID", message)
        self.value = token.strip()
        claims = claims_of(self.value)
        self.player_id, self.renew_time = str(claims.get("sub", "")), math.inf
        if claims.get("teban_guest") is True and isinstance(claims.get("exp"), int):
            self.renew_time = claims["exp"] - GUEST_RENEWAL_MARGIN

    def adopt_guest(self, guest: Guest) -> None:
        self.adopt(guest.token)
        self.player_id = guest.player_id
        self.renew_time = (time.time() + guest.expire_time.ToNanoseconds() / 1e9) / 2


def claims_of(token: str) -> dict[str, Any]:
    """They are not verified, which is the gateway's job."""
    try:
        claims = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
    except (IndexError, ValueError):
        return {}
    return claims if isinstance(claims, dict) else {}
