"""The one exception that a call raises."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import grpc
from google.protobuf.message import DecodeError
from google.rpc.error_details_pb2 import ErrorInfo, RetryInfo
from google.rpc.status_pb2 import Status

Code = grpc.StatusCode
# A broken connection shows as any of these, depending on when it broke.
BROKEN = (Code.UNAVAILABLE, Code.UNKNOWN, Code.INTERNAL, Code.CANCELLED)
# gRPC tells a failed connection from a broken one only in words.
NOT_CONNECTED = ("failed to connect", "errors resolving", "dns resolution failed")


class Error(Exception):
    """Why a call failed. Match on `reason`, which is stable, and not on the message.

        try:
            client.submit_action(match_id=match_id, action=Action(text="7g7f"))
        except teban.Error as error:
            if error.reason != "NOT_YOUR_TURN":
                raise

    Most reasons come from the gateway. The client adds `INVALID_URL`, `UNREACHABLE` (no
    connection), `NO_ANSWER` (the call broke or timed out), `UNEXPECTED_ANSWER` (the server is not a
    gateway) and `CLIENT_CLOSED`. `retry_after` is the wait, in seconds, that a limit asked for.
    """

    def __init__(
        self,
        code: grpc.StatusCode,
        reason: str,
        message: str,
        metadata: Mapping[str, str] | None = None,
        retry_after: float | None = None,
    ) -> None:
        self.code, self.reason, self.message = code, reason, message
        self.metadata, self.retry_after = dict(metadata or {}), retry_after
        super().__init__(code, reason, message)

    def __str__(self) -> str:
        return f"{self.message} ({self.reason})"

    @property
    def is_transient(self) -> bool:
        """Whether the same request might succeed later. A write may have been stored."""
        return (
            self.code in (Code.UNAVAILABLE, Code.DEADLINE_EXCEEDED)
            or self.retry_after is not None
            or self.reason == "CONTENDED"
        )


def no_answer(url: str, cause: str, code: grpc.StatusCode = Code.UNAVAILABLE) -> Error:
    return Error(code, "NO_ANSWER", f"no gateway answered at {url}: {cause}")


def from_rpc(failure: Any, url: str) -> Error:
    """Translates either form's `grpc.RpcError`."""
    code, message = failure.code(), failure.details() or ""
    info, retry, delay = ErrorInfo(), RetryInfo(), None
    for key, value in failure.trailing_metadata() or ():
        if key == "grpc-status-details-bin":
            with suppress(DecodeError):
                for detail in Status.FromString(value).details:
                    if not detail.Unpack(info) and detail.Unpack(retry):
                        delay = max(0.0, retry.retry_delay.ToNanoseconds() / 1e9)
    if info.domain == "teban":
        return Error(code, info.reason, message, info.metadata, delay)
    if code == Code.UNAVAILABLE and any(words in message.lower() for words in NOT_CONNECTED):
        cause = message.rpartition("last error: ")[2]
        message = f"cannot connect to {url}: {cause}; is teban running there?"
        return Error(code, "UNREACHABLE", message)
    if code in BROKEN or code == Code.DEADLINE_EXCEEDED:
        return no_answer(url, message, Code.UNAVAILABLE if code in BROKEN else code)
    message = f"{url} does not answer as a teban gateway: {code.name}. {message}"
    return Error(code, "UNEXPECTED_ANSWER", message.strip())
