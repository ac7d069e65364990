"""Both forms of the client behind one blocking interface, so that each test runs on both."""

import asyncio
import threading
from contextlib import AbstractContextManager

import teban


class SyncForm(AbstractContextManager):
    def __init__(self):
        self.clients = []

    def __call__(self, *args, **settings):
        return self.keep(teban.Client(*args, **settings))

    def guest(self, url):
        return self.keep(teban.Client.guest(url))

    def keep(self, client):
        self.clients.append(client)
        return client

    def __exit__(self, *_):
        for client in self.clients:
            client.close()


class AsyncForm(SyncForm):
    def __init__(self):
        super().__init__()
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever)
        self.thread.start()

    def __call__(self, *args, **settings):
        return self.keep(Blocking(teban.AsyncClient(*args, **settings), self))

    def guest(self, url):
        return self.keep(Blocking(self.wait(teban.AsyncClient.guest(url)), self))

    def wait(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    def __exit__(self, *_):
        super().__exit__()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()


class Blocking:
    """An `AsyncClient` or an `AsyncStream`."""

    def __init__(self, inner, form):
        self.inner, self.form = inner, form

    def __getattr__(self, name):
        member = getattr(self.inner, name)

        async def call(*args, **fields):
            result = member(*args, **fields)
            if isinstance(result, teban.AsyncStream | teban.AsyncClient):
                return Blocking(result, self.form)
            return await result if asyncio.iscoroutine(result) else result

        return (lambda *a, **f: self.form.wait(call(*a, **f))) if callable(member) else member

    def __iter__(self):
        return self

    def __next__(self):
        try:
            return self.form.wait(self.inner.__anext__())
        except StopAsyncIteration:
            raise StopIteration from None


FORMS = {"sync": SyncForm, "asyncio": AsyncForm}
