"""Unary calls, against a scripted gateway."""

import base64
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
import teban
from fake_gateway import SILENCE, Code, Fail, FakeGateway
from programs import free_port, run, wait_for
from teban.client.connection import METHODS
from teban.gateway.v1.match_pb2 import SubmitActionRequest

DOWN = Fail(Code.UNAVAILABLE, "HISTORY_UNAVAILABLE")
EXPIRED = Fail(Code.UNAUTHENTICATED, "TOKEN_EXPIRED")


def reason_of(call, *args, **fields):
    with pytest.raises(teban.Error) as raised:
        call(*args, **fields)
    return raised.value.reason


def test_every_public_call_has_a_method():
    for method in METHODS.values():
        declared = getattr(teban.Client, re.sub("(?<=.)([A-Z])", r"_\1", method.name).lower())
        assert declared.request_type.DESCRIPTOR is method.input_type


def test_a_retry_is_the_same_request_and_the_callers_is_not_changed(gateway, connect):
    gateway.script("SubmitAction", DOWN, Fail(Code.INTERNAL), SILENCE, {"version": 2})
    request = SubmitActionRequest(match_id="m")
    assert connect(gateway.address, "t", timeout=0.5).submit_action(request).version == 2
    first, *retries = gateway.requests("SubmitAction")
    assert first.request_id and first.entropy
    assert len(retries) >= 3 and all(retry == first for retry in retries)
    assert request == SubmitActionRequest(match_id="m")


def test_each_write_gets_its_own_id_and_the_callers_id_gets_no_entropy(gateway, connect):
    gateway.script("JoinMatch", {})
    client = connect(gateway.address, "t")
    for request_id in "", "", "mine":
        client.join_match(request_id=request_id)
    first, second, own = gateway.requests("JoinMatch")
    assert first.request_id != second.request_id and first.entropy != second.entropy
    assert (own.request_id, own.entropy) == ("mine", "")


def test_a_limit_is_retried_no_sooner_than_it_asks(gateway, connect):
    gateway.script("GetMatch", Fail(Code.RESOURCE_EXHAUSTED, "RATE_LIMITED", 0.3), {})
    connect(gateway.address, "t").get_match()
    refused, retry = gateway.calls["GetMatch"]
    assert retry.time - refused.time >= 0.3


@pytest.mark.parametrize(
    "refusal",
    [
        Fail(Code.RESOURCE_EXHAUSTED, "OPEN_MATCH_LIMIT"),
        Fail(Code.RESOURCE_EXHAUSTED, "STORAGE_LIMIT", 0.9),
        Fail(Code.INTERNAL, "RULES_FAILED"),
        Fail(Code.ABORTED, "VERSION_MISMATCH", metadata={"version": "7"}),
        EXPIRED,
    ],
)
def test_what_waiting_within_the_window_cannot_cure_is_raised_at_once(gateway, connect, refusal):
    gateway.script("CreateMatch", refusal)
    with pytest.raises(teban.Error) as raised:
        connect(gateway.address, "t", retry_window=0.8).create_match()
    error = raised.value
    assert Fail(error.code, error.reason, error.retry_after, error.metadata) == refusal
    assert str(error) == f"as scripted ({refusal.reason})"
    assert len(gateway.calls["CreateMatch"]) == 1


def test_retries_end_with_the_window(gateway, connect):
    gateway.script("GetMatch", DOWN)
    assert reason_of(connect(gateway.address, "t", retry_window=0.2).get_match) == DOWN.reason


def test_the_clients_own_errors_have_reasons(gateway, connect):
    gateway.script("ListGames", Fail(Code.UNIMPLEMENTED))
    client = connect(gateway.address)
    assert reason_of(client.list_games) == "UNEXPECTED_ANSWER"
    client.close()
    assert reason_of(client.list_games) == "CLIENT_CLOSED"
    assert reason_of(connect(f"127.0.0.1:{free_port()}").list_games) == "UNREACHABLE"
    assert reason_of(connect, gateway.address, "two words") == "TOKEN_INVALID"
    for url in "", "ftp://127.0.0.1:1", "http://127.0.0.1:1/path", "127.0.0.1:port":
        assert reason_of(connect, url) == "INVALID_URL"


def test_a_request_of_another_call_is_a_type_error(gateway, connect):
    with pytest.raises(TypeError, match="GetMatchRequest"):
        connect(gateway.address).get_match(SubmitActionRequest())


def test_calls_that_meet_an_expired_token_share_one_fresh_one(gateway, connect):
    gateway.script("GetMatch", lambda call: EXPIRED if call.token == "old" else {})
    tokens = ["spare", "new", "old"]
    client = connect(gateway.address, tokens.pop)
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda _: client.get_match(), range(8)))
    assert tokens == ["spare"] and gateway.tokens("GetMatch").count("new") == 8


def test_a_function_that_gives_only_expired_tokens_is_not_asked_for_ever(gateway, connect):
    gateway.script("GetMatch", EXPIRED)
    assert reason_of(connect(gateway.address, list("cba").pop).get_match) == "TOKEN_EXPIRED"
    assert gateway.tokens("GetMatch") == ["a", "b"]


def guest(token, seconds):
    expiry = {"seconds": int(time.time()) + seconds}
    return {"guest": {"player_id": "guest-1", "token": token, "expire_time": expiry}}


def test_a_guest_is_renewed_when_half_of_its_tokens_life_is_over(gateway, connect):
    gateway.script("CreateGuest", guest("first", 1))
    gateway.script("RenewGuest", guest("second", 3600))
    gateway.script("GetMatch", {})
    client = connect.guest(gateway.address)
    wait_for(lambda: client.get_match() and client.token == "second")
    client.get_match()
    assert (gateway.tokens("RenewGuest"), client.player_id) == (["first"], "guest-1")
    assert gateway.tokens("GetMatch")[-1] == "second"


def test_a_saved_guests_token_is_still_used_if_it_cannot_be_renewed(gateway, connect):
    claims = json.dumps({"sub": "guest-1", "teban_guest": True, "exp": int(time.time()) + 3600})
    saved = f"h.{base64.urlsafe_b64encode(claims.encode()).decode().rstrip('=')}.s"
    gateway.script("RenewGuest", Fail(Code.FAILED_PRECONDITION, "GUESTS_DISABLED"))
    gateway.script("GetMatch", {})
    connect(gateway.address, saved).get_match()
    assert gateway.tokens("RenewGuest") == gateway.tokens("GetMatch") == [saved]


def test_https_trusts_only_a_known_certificate(connect, tmp_path):
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=t"
    command += " -addext subjectAltName=IP:127.0.0.1 -keyout key -out certificate"
    run(*command.split(), cwd=tmp_path)
    key, certificate = ((tmp_path / name).read_bytes() for name in ("key", "certificate"))
    with FakeGateway(grpc.ssl_server_credentials([(key, certificate)])) as gateway:
        gateway.script("ListGames", {"games": [{"id": "go"}]})
        url = f"https://{gateway.address}"
        assert connect(url, "t", root_certificates=certificate).list_games().games[0].id == "go"
        assert reason_of(connect(url, "t").list_games) == "UNREACHABLE"
