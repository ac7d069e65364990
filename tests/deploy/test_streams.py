"""Watches do not depend on the limits of a proxy between the gateway and history."""

import asyncio
import json
from typing import Any

import grpc
from processes import MOVES, PORTS, Start, new_address, serving, start_services, token
from teban.game.v1.game_pb2 import Action
from teban.gateway.v1 import match_pb2 as api
from teban.gateway.v1.match_pb2_grpc import MatchServiceStub
from teban.log.v1.event_pb2 import Seat

WATCHES = 5000
# More than Envoy's 1,024, so that one stream for each match would not do either.
MATCHES = 1250
AUTH = (("authorization", f"Bearer {token('host', 'host')}"),)
TYPES = "type.googleapis.com/envoy.extensions"


def bare_envoy(address: str, history: str) -> dict[str, Any]:
    """A configuration that sets no limit and no time-out, so Envoy's defaults apply."""

    def at(host: str) -> dict[str, Any]:
        return {"address": {"socket_address": {"address": host, "port_value": 7702}}}

    route = {"match": {"prefix": "/"}, "route": {"cluster": "history"}}
    router = {"@type": f"{TYPES}.filters.http.router.v3.Router"}
    manager = {
        "@type": f"{TYPES}.filters.network.http_connection_manager.v3.HttpConnectionManager",
        "stat_prefix": "history",
        "http_filters": [{"name": "router", "typed_config": router}],
        "route_config": {"virtual_hosts": [{"name": "all", "domains": ["*"], "routes": [route]}]},
    }
    chain = {"filters": [{"name": "http", "typed_config": manager}]}
    endpoints = [{"lb_endpoints": [{"endpoint": at(history)}]}]
    cluster = {
        "name": "history",
        "http2_protocol_options": {},
        "load_assignment": {"cluster_name": "history", "endpoints": endpoints},
    }
    listener = {**at(address), "filter_chains": [chain]}
    return {"static_resources": {"listeners": [listener], "clusters": [cluster]}}


async def watch_all(target: str) -> list[list[int]]:
    """Opens every watch, makes a move in every match, and gives the versions that each saw."""
    async with grpc.aio.insecure_channel(target, [("grpc.enable_retries", 0)]) as channel:
        matches: Any = MatchServiceStub(channel)
        permits = asyncio.Semaphore(32)

        async def create() -> str:
            seats = [Seat(player_id="ann"), Seat(player_id="bob")]
            async with permits:
                request = api.CreateMatchRequest(game="shogi", seats=seats)
                return str((await matches.CreateMatch(request, metadata=AUTH)).match.match_id)

        async def read(call: Any) -> list[int]:
            while not (page := await call.read()).events:
                pass
            return [event.version for event in page.events]

        async def begin(match_id: str) -> tuple[Any, list[int]]:
            async with permits:
                call = matches.WatchMatch(api.WatchMatchRequest(match_id=match_id), metadata=AUTH)
                return call, await read(call)

        async def move(match_id: str) -> None:
            async with permits:
                request = api.SubmitActionRequest(match_id=match_id, action=Action(text=MOVES[0]))
                await matches.SubmitAction(request, metadata=AUTH)

        ids = await asyncio.gather(*(create() for _ in range(MATCHES)))
        watches = await asyncio.gather(*(begin(ids[n % MATCHES]) for n in range(WATCHES)))
        await asyncio.gather(*map(move, ids))
        return [stored + await read(call) for call, stored in watches]


def test_5000_watches_are_served_through_an_envoy_with_default_limits(
    database: str, start: Start
) -> None:
    address, proxy = new_address(), new_address()
    config = json.dumps(bare_envoy(proxy, address))
    envoy = start(["envoy", "--disable-hot-restart", "--config-yaml", config])
    start_services(start, address, database, TEBAN_HISTORY_URL=f"http://{proxy}:7702")
    targets = [f"{proxy}:7702", *(f"{address}:{port}" for port in PORTS.values())]
    envoy.wait_until(lambda: all(map(serving, targets)))

    seen = asyncio.run(asyncio.wait_for(watch_all(f"{address}:7700"), 240))
    assert seen == [[1, 2]] * WATCHES
