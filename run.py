#!/usr/bin/env python3
"""Sets rootward up in .venv, then runs it. Needs only Python 3.11 or later.

python3 run.py demo            or any other rootward command
python3 run.py test --quick    the tests that need only the core install; about a minute
python3 run.py test [ARG...]   all the tests; arguments go to pytest
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
SERVERS = ("prometheus", "prometheus-alertmanager", "prometheus-blackbox-exporter")
QUICK_TEST_TOOLS = ("hypothesis", "jsonschema", "pytest", "pytest-xdist")
SERVICE_POLICY = Path("/usr/sbin/policy-rc.d")


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def apt_install(*packages: str) -> bool:
    """Only as root on Debian and its kin; this script never asks for a password."""
    if not (hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")):
        return False
    say(f"Installing Debian's {', '.join(packages)}...")
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    commands = (["update"], ["install", "-y", "--no-install-recommends", *packages])
    with no_service_starts():
        return all(
            subprocess.call(["apt-get", "-qq", *words], env=quiet, stdout=subprocess.DEVNULL) == 0 for words in commands
        )


@contextmanager
def no_service_starts() -> Iterator[None]:
    """Debian would start a web server and a router on this machine. A policy that is there already decides."""
    if SERVICE_POLICY.exists():
        yield
        return
    SERVICE_POLICY.write_text("#!/bin/sh\nexit 101\n")
    try:
        SERVICE_POLICY.chmod(0o755)
        yield
    finally:
        SERVICE_POLICY.unlink()


def lacking_for_lab() -> dict[str, dict[str, str]]:
    doctor = [str(PYTHON), "-m", "rootward", "lab", "doctor", "--format", "json"]
    report = json.loads(subprocess.run(doctor, stdout=subprocess.PIPE).stdout)
    return {entry["name"]: entry for entry in report["requirements"] if entry["met"] is False}


def install_lab(lacking: dict[str, dict[str, str]]) -> None:
    if packages := [entry["package"] for entry in lacking.values() if entry["package"]]:
        if not apt_install(*packages):
            say(f"Lab tests will be skipped: it takes root and apt to install {', '.join(packages)}.")
        else:
            disable(entry["service"] for entry in lacking.values() if entry["service"])


def install_servers() -> None:
    """The service's tests start each of these themselves."""
    lacking = [name for name in SERVERS if not shutil.which(name)]
    lacking += ["rsyslog"] * (not shutil.which("rsyslogd", path="/usr/sbin"))
    lacking += ["postgresql"] * (not any(Path("/usr/lib/postgresql").glob("*/bin/initdb")))
    if lacking and not apt_install(*lacking):
        say(f"Some of the service's tests will be skipped: it takes root and apt to install {', '.join(lacking)}.")
    else:
        disable(lacking)


def disable(services: Iterable[str]) -> None:
    for service in services if shutil.which("systemctl") else ():
        subprocess.run(["systemctl", "disable", service], capture_output=True)


def install_from_conda(needs_kubernetes: bool) -> None:
    if not shutil.which("micromamba"):
        return
    if needs_kubernetes:
        say("Installing Kubernetes from conda-forge in .venv (650 MB)...")
        conda_create("kubernetes", "kubernetes-server=1.34", "kubernetes-client=1.34", "coredns")
    if not ((ENVIRONMENT / "llama" / "bin").exists() or shutil.which("llama-server")):
        say("Installing llama.cpp from conda-forge in .venv (900 MB); its test downloads a model of 270 MB...")
        conda_create("llama", "llama.cpp=*=cpu*")
    if not (ENVIRONMENT / "opensearch" / "bin").exists():
        say("Installing OpenSearch from conda-forge in .venv (740 MB)...")
        conda_create("opensearch", "opensearch=3.5")


def conda_create(folder: str, *packages: str) -> None:
    create = ["micromamba", "create", "-qy", "-p", str(ENVIRONMENT / folder), "-c", "conda-forge"]
    subprocess.call([*create, *packages], stdout=sys.stderr)


def create_environment() -> None:
    if PYTHON.exists() and any(PYTHON.parent.glob("pip*")):
        return
    if find_spec("ensurepip") is None and not apt_install("python3-venv"):
        sys.exit("This Python cannot make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv")
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")


def install(pins: str, only: tuple[str, ...] = ()) -> None:
    """All that is pinned, or else the core and `only`. Does nothing if that is already in place."""
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in (pins, "pyproject.toml"))).hexdigest()
    done = ENVIRONMENT / ".".join([pins, *only, "installed"])
    if done.exists() and done.read_text() == wanted:
        return
    say("Setting up .venv (once; it takes a minute)...")
    create_environment()
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--constraint" if only else "--requirement", str(ROOT / pins), *only]
    if subprocess.call([*pip, "--editable", str(ROOT)], stdout=sys.stderr):
        sys.exit("The installation failed; pip's message is above.")
    done.write_text(wanted)


def install_programs() -> None:
    lacking = lacking_for_lab()
    with ThreadPoolExecutor() as beside_apt:
        conda = beside_apt.submit(install_from_conda, needs_kubernetes="kubernetes" in lacking)
        if not any(map(shutil.which, BROWSERS)) and not apt_install("chromium"):
            say("No Chromium was found, so the browser tests will be skipped.")
        install_lab(lacking)
        install_servers()
        conda.result()


def run_module(*arguments: str) -> int:
    """In place of this process where the system can, so that signals reach it."""
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


def test(options: list[str]) -> int:
    is_quick = "--quick" in options
    install("requirements-dev.txt", QUICK_TEST_TOOLS if is_quick else ())
    # The tests start hundreds of processes, and Python may have been told not to keep its bytecode.
    subprocess.call([str(PYTHON), "-m", "compileall", "-q", str(ROOT / "src")])
    if not is_quick:
        install_programs()
    if not options:
        options = ["--numprocesses=2", "--dist=loadfile"]  # A file's tests share labs, so each stays in one process.
    elif options == ["--quick"]:
        options += ["--numprocesses=2", "--dist=worksteal", "--quiet", "-rfE"]
    os.chdir(ROOT)
    return run_module("pytest", *options)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("rootward needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    install("requirements.txt")
    return run_module("rootward", *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
