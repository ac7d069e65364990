"""The scenes with ratings, secrets, erasures and expiries."""

from concurrent.futures import ThreadPoolExecutor

from scenes import ANN, BO, CY, create, id_of, play
from server import HOST, Json, Server, wait_until


def finish(server: Server, seats: list[Json], **fields: object) -> None:
    """Plays a match that a repeat must not find, so it records no write."""
    request = {"game": "shogi", "seats": seats, **fields}
    id = id_of(server.call(HOST, "MatchService/CreateMatch", request))
    for seat, text in zip(seats, ("7g7f", "3c3d"), strict=True):
        move = {"matchId": id, "action": {"text": text}}
        server.call(seat["playerId"], "MatchService/SubmitAction", move)
    server.call(seats[1]["playerId"], "MatchService/Resign", {"matchId": id})


def removals(server: Server) -> None:
    erased = {"playerId": "erased-player"}
    finish(server, [ANN, erased])
    finish(server, [erased, BO], labels={"keep": "no"})
    finish(server, [ANN, BO], labels={"keep": "no"}, visibility="VISIBILITY_PRIVATE")
    server.command("match", "expire", "--finished-before=0s", "--label=keep=no")
    server.command("player", "erase", erased["playerId"])
    server.command("player", "ban", "banned-player")


def terms(server: Server) -> None:
    strict = {"rated": True, "allowTakebacks": False, "allowAbort": True, "labels": {"cup": "1"}}
    server.write(HOST, "CreateMatch", game="shogi", seats=[ANN, BO], **strict)
    create(server, "shogi", [ANN, BO], rated=False)
    guest = server.call(HOST, "PlayerService/CreateGuest", {})["guest"]
    server.write(HOST, "CreateMatch", game="shogi", seats=[ANN, {"playerId": guest["playerId"]}])

    wish = {"requestId": "seek", "game": "shogi", "timeControl": {"daysPerMove": 14}}
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda who: server.stream(who, "MatchService/FindMatch", wish), ("cy", "di")))


def secrets(server: Server) -> None:
    id = create(server, "liars_dice", [ANN, {}], options={"dice": 1})
    server.write("bo", "JoinMatch", matchId=id, entropy="bo's own")
    play(server, id, "1x2", "liar")

    fields = {"options": {"dice": 1, "timeout": "play"}, "timeControl": {"main": "1s"}}
    id = id_of(server.write(HOST, "CreateMatch", game="liars_dice", seats=[ANN, BO], **fields))
    wait_until(lambda: "outcome" in server.get(id))

    # A creation is answered with a position, so it cannot be repeated once its game has gone.
    raffle = {"game": "raffle", "seats": [ANN, BO, CY], "timeControl": {"main": "600s"}}
    id = id_of(server.call(HOST, "MatchService/CreateMatch", raffle))
    play(server, id, "draw", "look")
    server.write("ann", "Resign", matchId=id)
    server.write(HOST, "AdjudicateMatch", matchId=id, winners=[1])
