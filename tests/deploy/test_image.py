import re

from processes import DEPLOY

DEBIAN = {"bookworm": "12", "trixie": "13", "forky": "14"}


def test_the_image_runs_on_the_debian_release_that_it_is_built_on() -> None:
    dockerfile = (DEPLOY / "Dockerfile").read_text()
    (build,) = re.findall(r"(?m)^FROM rust:[\d.]+-(\w+) ", dockerfile)
    (base,) = re.findall(r"(?m)^FROM gcr.io/distroless/cc-debian(\d+):", dockerfile)
    assert DEBIAN[build] == base
