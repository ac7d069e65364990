"""Descriptors that make one declaration of a call into a typed method of each client."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, Protocol, TypeVar, overload

from google.protobuf.message import Message
from teban.client.connection import Connection
from teban.client.streams import AsyncStream, Stream
from teban.client.subscription import Seek, Subscription
from teban.client.transport import BlockingTransport, run

if TYPE_CHECKING:
    from teban.client.clients import AsyncClient, Client

Fields = ParamSpec("Fields")
Request = TypeVar("Request", bound=Message)
Response = TypeVar("Response")
In_contra = TypeVar("In_contra", contravariant=True)
Out_co = TypeVar("Out_co", covariant=True)


class Method(Protocol[Fields, In_contra, Out_co]):
    """It takes a request message, or the fields of one."""

    @overload
    def __call__(self, request: In_contra, /) -> Out_co: ...
    @overload
    def __call__(self, *args: Fields.args, **fields: Fields.kwargs) -> Out_co: ...


class Declaration:
    request_type: Any

    def invoke(self, connection: Connection, request: Message) -> Any:
        raise NotImplementedError

    def bind(self, client: Any) -> Any:
        if client is None:
            return self

        def method(request: Any = None, /, **fields: Any) -> Any:
            if request is None:
                request = self.request_type(**fields)
            elif fields or not isinstance(request, self.request_type):
                raise TypeError(
                    f"pass either a {self.request_type.__name__}, or its fields by name"
                )
            return self.invoke(client._connection, request)

        return method


class Unary(Declaration, Generic[Fields, Request, Response]):
    def __init__(self, request: Callable[Fields, Request], response: type[Response]) -> None:
        self.request_type = request

    def start(self, connection: Connection, request: Message) -> Coroutine[Any, Any, Any]:
        return connection.call(request)

    def invoke(self, connection: Connection, request: Message) -> Any:
        call = self.start(connection, request)
        return run(call) if isinstance(connection.transport, BlockingTransport) else call

    @overload
    def __get__(self, client: Client, owner: object) -> Method[Fields, Request, Response]: ...
    @overload
    def __get__(
        self, client: AsyncClient, owner: object
    ) -> Method[Fields, Request, Coroutine[Any, Any, Response]]: ...
    def __get__(self, client: Any, owner: object) -> Any:
        return self.bind(client)


class Seeking(Unary[Fields, Request, Response]):
    def start(self, connection: Connection, request: Message) -> Coroutine[Any, Any, Any]:
        return Seek(connection, request).result()


class Streaming(Declaration, Generic[Fields, Request, Response]):
    def __init__(
        self, request: Callable[Fields, Request], item: type[Response], kind: type[Subscription]
    ) -> None:
        self.request_type, self.kind = request, kind

    def invoke(self, connection: Connection, request: Message) -> Any:
        form = Stream if isinstance(connection.transport, BlockingTransport) else AsyncStream
        return form(self.kind(connection, request))

    @overload
    def __get__(
        self, client: Client, owner: object
    ) -> Method[Fields, Request, Stream[Response]]: ...
    @overload
    def __get__(
        self, client: AsyncClient, owner: object
    ) -> Method[Fields, Request, AsyncStream[Response]]: ...
    def __get__(self, client: Any, owner: object) -> Any:
        return self.bind(client)
