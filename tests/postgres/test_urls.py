"""Gives each URL of urls.txt to the newest psql and to teban."""

import json
import shutil
import socket
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from string import Template
from urllib.parse import quote

import pytest
from certificates import Certificates
from interceptor import Interceptor
from processes import new_address
from servers import PSQL, Postgres, try_command

LINES = Path(__file__).with_name("urls.txt").read_text().splitlines()
CASES = [line for line in LINES if line and not line.startswith("#")]
OUTCOMES = {
    "connects": (True, True),
    "refuses": (False, False),
    "psql-only": (True, False),
    "teban-only": (False, True),
}
PLAIN_RULES = ["local all all scram-sha-256", "host all scram,odd,reader,guest all scram-sha-256"]
TLS_RULES = [
    "host all scram all scram-sha-256",
    "hostssl all encrypted all scram-sha-256",
    "hostnossl all unencrypted all scram-sha-256",
    "host all md5 all md5",
    "host all cleartext all password",
    "host all trusted all trust",
    "hostssl all certified all cert",
]
ROLES = ["scram", "reader", "encrypted", "unencrypted", "cleartext", "trusted", "certified"]
SET_UP = [
    *(f"CREATE USER {role} SUPERUSER PASSWORD 'pw'" for role in ROLES),
    "CREATE USER odd SUPERUSER PASSWORD 'a+b#c?d:@/%'",
    "CREATE USER guest PASSWORD 'pw'",
    "CREATE DATABASE owned OWNER guest",
    "CREATE DATABASE borrowed",
    "ALTER USER reader SET default_transaction_read_only = on",
    "SET password_encryption = md5",
    "CREATE USER md5 SUPERUSER PASSWORD 'pw'",
]


def write_files(folder: Path) -> Certificates:
    certificates = Certificates(folder)
    roots = {"ca": "ca", "impostor": "ca", "other": "other", "self": "*.self.test"}
    for name, subject in roots.items():
        certificates.root(name, subject)
    named = "-addext subjectAltName=DNS:db.test"
    past = "-not_before 20200101000000Z -not_after 20210101000000Z"
    certificates.leaf("server", "common.test", f"{named} -sha384")
    certificates.leaf("expired", "db.test", f"{named} {past}")
    certificates.leaf("issuer", "issuer", f"{named} -addext basicConstraints=CA:TRUE")
    certificates.leaf("version-1", "db.test", "-x509v1")
    certificates.leaf("client", "certified", "-x509v1")
    certificates.revoke("expired", "others.crl")
    certificates.revoke("server", "server.crl")
    certificates.openssl("pkey -in client.key -aes128 -passout pass:pw -out locked.key")
    (folder / "public.key").write_bytes((folder / "client.key").read_bytes())
    for name, mode in [("passwords", 0o600), ("public-passwords", 0o644)]:
        (folder / name).write_text("*:1:*:*:wrong\n*:5432:postgres:scram:pw\n")
        (folder / name).chmod(mode)
    (folder / "public.key").chmod(0o644)
    (folder / "home/.postgresql").mkdir(parents=True)
    shutil.copy(folder / "other.crt", folder / "home/.postgresql/root.crt")
    return certificates


@pytest.fixture(scope="module")
def hosts(base_dir: Path, postgres: Callable[..., Postgres]) -> Iterator[dict[str, object]]:
    certificates = write_files(base_dir)
    servers = {
        "plain": postgres(PLAIN_RULES),
        "tls": postgres(TLS_RULES, **certificates.server_settings("server")),
        "expired": postgres(TLS_RULES, **certificates.server_settings("expired")),
        "version_1": postgres(TLS_RULES, **certificates.server_settings("version-1")),
        "marked_as_issuer": postgres(TLS_RULES, **certificates.server_settings("issuer")),
        "self_signed": postgres(
            TLS_RULES, **certificates.server_settings("self"), ssl_max_protocol_version="TLSv1.2"
        ),
    }
    for server in servers.values():
        server.sql(*SET_UP)
    servers["standby"] = postgres(PLAIN_RULES, servers["plain"])
    addresses = {name: new_address() for name in ("closed", "silent", "intercepted")}
    interceptor = Interceptor(
        addresses["intercepted"], servers["tls"].address, base_dir / "other.crt"
    )
    with interceptor, socket.create_server((addresses["silent"], 5432)):
        threading.Thread(target=interceptor.serve_forever).start()
        yield {
            **{name: server.address for name, server in servers.items()},
            **addresses,
            "files": base_dir,
            "socket": servers["plain"].folder,
            "encoded_socket": quote(str(servers["plain"].folder), safe=""),
        }
        interceptor.shutdown()


def migrate(url: str, env: dict[str, str]) -> tuple[bool, str]:
    return try_command("teban-history", "migrate", "--database-url", url, env=env)


@pytest.mark.parametrize("case", CASES)
def test_a_url_means_to_teban_what_it_means_to_psql(case: str, hosts: dict[str, object]) -> None:
    outcome, rest, *variables = Template(case).substitute(hosts).split()
    env = dict(variable.split("=", 1) for variable in [f"HOME={hosts['files']}", *variables])
    url = f"postgres://{rest}"
    psql, psql_err = try_command(PSQL, "-Xw", url, "-c", "SELECT 1", env=env)
    teban, teban_err = migrate(url, env)
    assert (psql, teban) == OUTCOMES[outcome], f"psql: {psql_err}\nteban: {teban_err}"
    assert teban or "cannot be used" in teban_err or "cannot connect" in teban_err, teban_err


def test_a_damaged_key_is_not_quoted(hosts: dict[str, object], base_dir: Path) -> None:
    key = base_dir / "one-line.key"
    key.write_text((base_dir / "client.key").read_text().replace("\n", " ")[:-10])
    key.chmod(0o600)
    files = f"sslcert={base_dir}/client.crt&sslkey={key}"
    _, error = migrate(f"postgres://certified@{hosts['tls']}/postgres?sslmode=require&{files}", {})
    assert json.loads(error)["message"].endswith(f"{key} holds no unencrypted PEM private key")


def test_the_role_must_own_the_database_and_needs_nothing_more(hosts: dict[str, object]) -> None:
    owned, borrowed = (
        migrate(f"postgres://guest:pw@{hosts['plain']}/{name}", {})
        for name in ("owned", "borrowed")
    )
    assert owned[0], owned
    assert not borrowed[0] and "the role must own" in borrowed[1], borrowed
