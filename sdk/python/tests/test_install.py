"""The package as a stranger gets it, far from the checkout."""

import re
import shutil
import sys
from pathlib import Path

import pytest
from programs import ROOT, run, serving

PAGE = (ROOT / "docs/python.md").read_text()
FILES = dict(re.findall(r"```python\n# (\w+\.py)\n(.*?)```", PAGE, re.DOTALL))
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def wheel(folder):
    run(*PIP, "wheel", "--no-deps", ROOT / "sdk/python", cwd=folder)
    return folder / "teban-0.2.0-py3-none-any.whl"


def git_url(folder):
    """A repository of its own, since this one may be shallow or have changes."""
    clone = folder / "clone"
    for name in run("git", "ls-files", "sdk/python", cwd=ROOT).splitlines():
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, clone / name)
    for command in "init", "add --all", "-c user.name=teban -c user.email= commit --message Clone":
        run("git", *command.split(), cwd=clone)
    return f"git+file://{clone}#subdirectory=sdk/python"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_and_runs_the_tutorial(source, shared_up, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.chdir(tmp_path)
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    python = tmp_path / "venv/bin/python"
    run(*PIP, "--python", python, "install", "--no-compile", source(tmp_path), "pytest")
    shutil.rmtree("clone", ignore_errors=True)
    package = Path(run(python, "-c", "import teban; print(teban.__path__[0])").strip())
    assert package.is_relative_to(tmp_path) and not (python.parent / "teban").exists()
    assert (package / "py.typed").exists() and (package / "log/v1/event_pb2.pyi").exists()

    assert FILES.keys() == {"pig.py", "test_pig.py", "play.py", "play_async.py", "high_card.py"}
    for name, code in FILES.items():
        Path(name).write_text(code.replace("localhost:7700", shared_up.address))
    assert "2 passed" in run(python, "-m", "pytest", "-q", "test_pig.py")
    run(python, "-W", "error", "high_card.py")
    with serving("pig.py", shared_up.rules_address, python=python):
        shared_up.wait_for_game("pig")
        assert re.search(r"(?s)at stake.*the winners are \[[01]\]", run(python, "play.py"))
        assert run(python, "play_async.py").count("the scores are") == 2
