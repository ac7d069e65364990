"""Certificates of the kinds that people give Postgres."""

from pathlib import Path

from processes import run
from servers import BINARIES, chown_to_postgres

NEW_KEY = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"


class Certificates:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def openssl(self, arguments: str) -> None:
        # The newest Postgres brings an OpenSSL that can make a certificate of version 1.
        run(BINARIES / "openssl", *arguments.split(), cwd=self.folder)

    def root(self, name: str, subject: str) -> None:
        files = f"-keyout {name}.key -out {name}.crt"
        self.openssl(f"req -x509 {NEW_KEY} -days 1 -subj /CN={subject} {files}")

    def leaf(self, name: str, subject: str, flags: str) -> None:
        """Writes a certificate that `ca` signs."""
        files = f"-config /dev/null -CA ca.crt -CAkey ca.key -keyout {name}.key -out {name}.crt"
        self.openssl(f"req {NEW_KEY} -subj /CN={subject} {files} {flags}")

    def revoke(self, name: str, crl: str) -> None:
        (self.folder / "index").touch()
        (self.folder / "number").write_text("01")
        settings = "database=index\ncrlnumber=number\ndefault_md=sha256\ndefault_crl_days=1"
        (self.folder / "ca.conf").write_text(f"[ca]\ndefault_ca=own\n[own]\n{settings}\n")
        authority = "ca -config ca.conf -cert ca.crt -keyfile ca.key"
        self.openssl(f"{authority} -revoke {name}.crt")
        self.openssl(f"{authority} -gencrl -out {crl}")

    def server_settings(self, name: str) -> dict[str, object]:
        """The settings of a server with that certificate."""
        certificate, key = (self.folder / f"{name}.{kind}" for kind in ("crt", "key"))
        chown_to_postgres(key)
        return {
            "ssl": "on",
            "ssl_cert_file": certificate,
            "ssl_key_file": key,
            "ssl_ca_file": self.folder / "ca.crt",
        }
