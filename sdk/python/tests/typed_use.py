"""Only mypy reads this. A `type: ignore` marks a mistake that it must find."""

import teban
from teban.gateway.v1 import match_pb2 as api
from typing_extensions import assert_type


def sync_calls(client: teban.Client) -> None:
    assert_type(client.get_match(match_id="m"), api.GetMatchResponse)
    assert_type(client.get_match(api.GetMatchRequest()), api.GetMatchResponse)
    assert_type(next(client.watch_match(match_id="m")), teban.Event)
    client.get_match(match="m")  # type: ignore[call-overload]
    client.get_match(api.ListGamesRequest())  # type: ignore[call-overload]


async def async_calls(client: teban.AsyncClient) -> None:
    assert_type(await client.find_match(game="shogi"), api.Match)
    async for event in client.watch_match(match_id="m"):
        assert_type(event, teban.Event)
