"""A deployed gateway as a browser finds it, over HTTP/1.1."""

import json
import ssl
from pathlib import Path
from urllib.request import Request, urlopen

from processes import token


def check_page_and_json(url: str, ca: Path | None = None) -> None:
    trust = ssl.create_default_context(cafile=ca)
    with urlopen(url, timeout=30, context=trust) as page:
        assert b"<title>teban</title>" in page.read()

    headers = {
        "authorization": f"Bearer {token('ann', '')}",
        "content-type": "application/json",
        "origin": "http://localhost:5173",
    }
    call = Request(f"{url}/teban.gateway.v1.MatchService/ListGames", b"{}", headers)
    with urlopen(call, timeout=30, context=trust) as answer:
        ids = [game["id"] for game in json.load(answer)["games"]]
        assert ids == ["blokus", "liars_dice", "shogi", "skills"]
        assert "access-control-allow-origin" not in answer.headers, "CORS is off unless configured"
