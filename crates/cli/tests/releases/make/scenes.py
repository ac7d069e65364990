"""The matches of a fixture. With those of competition.py, they set all that the log can hold."""

import base64
import signal
import time
from typing import Any

from server import HOST, Json, Server, wait_until

PRIVATE = "VISIBILITY_PRIVATE"
YEAR = "31536000s"
ANN, BO, CY, DI = ({"playerId": name} for name in ("ann", "bo", "cy", "di"))

OWN_KIT = """format 1
kit "brawler"
stat power
stats { power = 100 }
fn hit_damage(damage, hit, stats) = damage * hit * stats.power / 100
kind strike {
  param damage
  on use { deal(damage, 1); delay(500) }
}
skill "Jab": strike { damage = 80 }
"""

KIF = """開始日時：2024/05/06
先手：先手 太郎
後手：Gote Hanako
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:03/00:00:03)
*a remark
   2 ３四歩(33)   ( 0:05/00:00:05)
   3 投了
"""

CSA_ENDINGS = (
    "TSUMI TIME_UP ILLEGAL_MOVE KACHI SENNICHITE JISHOGI HIKIWAKE MAX_MOVES CHUDAN FUZUMI FUZUMI"
)


def create(server: Server, game: str, seats: list[Json], **fields: Any) -> str:
    return id_of(server.write("ann", "CreateMatch", game=game, seats=seats, **fields))


def id_of(answer: Json) -> str:
    return str(answer["match"]["matchId"])


def play(server: Server, match_id: str, *actions: str) -> None:
    for action in actions:
        match = server.get(match_id)
        mover = match["seats"][match["seatsToMove"][0]]["playerId"]
        server.write(mover, "SubmitAction", matchId=match_id, action={"text": action})


def await_end(server: Server, match_id: str) -> None:
    wait_until(lambda: "outcome" in server.get(match_id))


def import_file(server: Server, content: bytes, **fields: str) -> str:
    text = base64.b64encode(content).decode()
    return str(server.write("ann", "ImportMatch", content=text, **fields)["matches"][0]["matchId"])


def private_match(server: Server) -> None:
    """Every command of a player or a host, and then forks and rematches of the match."""
    clock = {"main": "600s", "increment": "5s", "byoyomi": "30s", "periods": 3}
    fields = {"visibility": PRIVATE, "allowDraws": True, "timeControl": clock}
    id = create(server, "shogi", [ANN, {}], **fields)
    server.write("cy", "JoinMatch", matchId=id, invitationCode=server.get(id)["invitationCode"])
    server.write("cy", "LeaveMatch", matchId=id)
    server.write(HOST, "JoinMatch", matchId=id, playerId="bo", seat=1)
    play(server, id, "7g7f", "3c3d")
    server.write("bo", "RequestTakeback", matchId=id)
    server.write("ann", "AnswerOffer", matchId=id, accept=True)
    server.write("ann", "OfferDraw", matchId=id, expectedVersion=server.get(id)["version"])
    server.write("bo", "AnswerOffer", matchId=id)
    server.write(HOST, "PauseMatch", matchId=id)
    server.write(HOST, "AddTime", matchId=id, seat=1, amount="30s")
    server.write(HOST, "ResumeMatch", matchId=id)
    play(server, id, "8c8d")
    server.write("bo", "Resign", matchId=id)

    server.write("ann", "ForkMatch", matchId=id, version=5)
    public = {"visibility": "VISIBILITY_PUBLIC", "seats": [ANN, CY]}
    fork = id_of(server.write("ann", "ForkMatch", matchId=id, **public))
    server.write(HOST, "AdjudicateMatch", matchId=fork, winners=[1])
    server.write(HOST, "Rematch", matchId=fork)
    rematch = id_of(server.write("ann", "Rematch", matchId=id))
    server.write("bo", "Rematch", matchId=id)
    server.write("bo", "OfferDraw", matchId=rematch)
    server.write("ann", "AnswerOffer", matchId=rematch, accept=True)


def four_players(server: Server) -> None:
    id = create(server, "blokus", [ANN, BO, CY, DI], options={"scoring": "basic", "start": "any"})
    piece = {"detail": {"piece": "V3", "orientation": 1, "position": [0, 0]}}
    server.write("ann", "SubmitAction", matchId=id, action=piece)
    play(server, id, "t20")
    server.write("bo", "RequestTakeback", matchId=id, toVersion=2)
    for player in ("ann", "cy", "di"):
        server.write(player, "AnswerOffer", matchId=id, accept=True)
    server.write("cy", "Resign", matchId=id)
    server.write(HOST, "ForkMatch", matchId=id)
    server.write(HOST, "AdjudicateMatch", matchId=id)


def bots(server: Server) -> None:
    id = create(server, "shogi", [ANN, {"botLevel": 1}])
    play(server, id, "7g7f")
    wait_until(lambda: server.get(id)["version"] == 3)
    server.write("ann", "Resign", matchId=id)

    takeover = {"after": "1s", "botLevel": 1}
    id = create(server, "shogi", [ANN, BO], takeover=takeover, allowAssistance=True)
    wait_until(lambda: server.get(id)["version"] >= 3)
    server.write(HOST, "PauseMatch", matchId=id)
    server.write("ann", "SeatBot", matchId=id, botLevel=0)
    server.write("bo", "SeatBot", matchId=id, botLevel=2)


def deadlines(server: Server) -> None:
    await_end(server, create(server, "shogi", [ANN, {}], expireAfter="0.010s"))
    id = create(server, "shogi", [ANN, {**BO, "invited": True}])
    server.write("ann", "AbortMatch", matchId=id)

    clock = {"byoyomi": "1s", "periods": 60, "lagAllowance": "0s"}
    id = create(server, "shogi", [ANN, BO], timeControl=clock)
    time.sleep(1.2)
    play(server, id, "7g7f")
    server.write("ann", "Resign", matchId=id)

    # A frozen server is an outage, which puts the flag off.
    id = create(server, "shogi", [ANN, BO], timeControl={"main": "3s"})
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(4)
    server.process.send_signal(signal.SIGCONT)
    await_end(server, id)


def shogi_endings(server: Server) -> None:
    corner, rook = "8k/9/7G1/9/9/9/9/9/K8 b G 1", "8k/9/9/9/7R1/9/9/9/K8 b - 1"
    entered = "K+R+BGG4/+P+P+P+P+P+P3/9/9/9/9/9/9/8k b {}P 1"
    games: list[tuple[str, Json, str]] = [
        (corner, {}, "G*1b"),
        (corner, {}, "G*3b"),
        (corner, {"max_moves": 1, "repetition": "none", "irregular": "allow"}, "G*5e"),
        ("", {}, "2h3h 8b7b 3h2h 7b8b " * 3),
        (rook, {}, "2e1e 1a2a 1e2e 2a1a " * 3),
        (entered.format(10), {}, "win"),
        (entered.format(6), {"declaration": "24", "handicap_credit": 0}, "win"),
        ("", {}, "win"),
    ]
    for position, options, moves in games:
        id = create(server, "shogi", [ANN, BO], startPosition=position, options=options)
        play(server, id, *moves.split())


def other_games(server: Server) -> None:
    id = create(server, "blokus", [ANN, BO], variant="duo")
    request = {"matchId": id}
    while actions := server.call(HOST, "MatchService/ListLegalActions", request).get("actions"):
        play(server, id, actions[0]["text"])

    play(server, create(server, "nim", [ANN, BO]), "a3", "b4", "c5")

    changed = {"changes": "stats { power += 100 }", "fight_ms": 2000}
    id = create(server, "skills", [ANN], options=changed)
    play(server, id, 'USE "Battle Cry"', 'CAST "Slash"')
    server.write("ann", "RequestTakeback", matchId=id)
    play(server, id, 'CAST "Flame Wheel"', 'RESOLVE "Flame Wheel"', 'KEYDOWNSTOP "Flame Wheel"')
    play(server, id, "ELAPSE 2000")

    id = create(server, "skills", [ANN], options={"kit": OWN_KIT})
    play(server, id, 'CAST "Jab"')
    server.write("ann", "Resign", matchId=id)


def variants(server: Server) -> None:
    """A stored setup names its variant. That of a skill match holds its whole kit instead."""
    for game in server.call(HOST, "MatchService/ListGames", {})["games"]:
        for variant in game["variants"][1:] if game["id"] != "skills" else []:
            create(server, game["id"], [ANN] * len(variant["seats"]), variant=variant["id"])


def imports(server: Server) -> None:
    id = import_file(server, KIF.encode())
    server.write("ann", "ForkMatch", matchId=id, version=2)
    import_file(server, KIF.encode(), visibility=PRIVATE)
    import_file(server, KIF.replace("投了", "不戦敗").encode("euc_jp"))
    for format in ("kif", "ki2", "ki2u", "csa", "jkf", "usi"):
        written = server.call("ann", "MatchService/ExportMatch", {"matchId": id, "format": format})
        import_file(server, base64.b64decode(written["content"]))
    # The last game is there twice, and so is two matches.
    games = [f"V2.2\nPI\n+\n%{ending}\n" for ending in CSA_ENDINGS.split()]
    import_file(server, "/\n".join(games).encode())
    import_file(server, b"(;GM[Blokus Duo]PB[Ann]PW[Bo]DT[2023-01-02]RE[W+R];B[e10];W[j5])")
    import_file(server, b"(;GM[Blokus];1[a20];OUT[2];AE[a20]PL[1];1[a20,b20])")
    import_file(server, b'/*\njob: ember\nfight_ms: 500\n*/\nCAST "Slash"\n')


def unfinished(server: Server) -> list[tuple[str, str, Json]]:
    """Leaves matches waiting, and returns a call that continues each."""

    def move(match_id: str, text: str) -> tuple[str, str, Json]:
        return ("bo", "SubmitAction", {"matchId": match_id, "action": {"text": text}})

    calls = []
    clocks: list[Json] = [
        {"timeControl": {"main": "600s"}},
        {"timeControl": {"main": "600s", "increment": "10s", "lagAllowance": "1s"}},
        {"timeControl": {"byoyomi": "600s"}},
        {"timeControl": {"daysPerMove": 2}},
        {"takeover": {"after": YEAR, "botLevel": 1}},
    ]
    for fields in clocks:
        id = create(server, "shogi", [ANN, BO], **fields)
        play(server, id, "7g7f")
        calls.append(move(id, "3c3d"))

    id = id_of(server.write(HOST, "CreateMatch", game="liars_dice", seats=[ANN, BO]))
    play(server, id, "1x2")
    calls.append(move(id, "liar"))
    id = create(server, "nim", [ANN, BO])
    play(server, id, "a1")
    calls.append(move(id, "b2"))
    id = create(server, "skills", [BO], options={"kit": OWN_KIT})
    calls.append(move(id, 'CAST "Jab"'))

    id = create(server, "shogi", [ANN, BO], timeControl={"main": "600s"})
    play(server, id, "7g7f")
    server.write("ann", "RequestTakeback", matchId=id)
    server.write(HOST, "PauseMatch", matchId=id)
    calls.append((HOST, "ResumeMatch", {"matchId": id}))
    calls.append(("bo", "AnswerOffer", {"matchId": id, "accept": True}))

    seats: list[Json] = [ANN, {**BO, "invited": True}, {}]
    id = create(server, "blokus", seats, variant="classic_3", visibility=PRIVATE, expireAfter=YEAR)
    code = server.get(id)["invitationCode"]
    calls.append(("bo", "JoinMatch", {"matchId": id}))
    calls.append(("cy", "JoinMatch", {"matchId": id, "invitationCode": code}))
    return calls
