"""Every check that a change must pass. ``.ci/run`` runs these sessions on a clean copy of the checkout."""

import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import nox
from uv import find_uv_bin

nox.options.default_venv_backend = "uv"
nox.options.download_python = "never"
nox.options.allow_parallel = True

# The Debian packages that provide each program which the tests use.
PROGRAMS = {
    "chromium": ["chromium", "fonts-dejavu-core"],
    "node": ["nodejs"],
    "npm": ["npm"],
    "pg_createcluster": ["postgresql"],
}
# These tests depend on what changes between versions of Python and of libraries: annotations, signatures,
# pickles, the start method of processes, and the readers of files.
VERSION_DEPENDENT = [
    *("tests/cli", "tests/core", "tests/expedition/test_tables.py", "tests/maps", "tests/release"),
    *("tests/simulation", "tests/storage", "tests/store", "tests/tables", "tests/testing/test_bundled.py"),
]
# micromamba fetches a Python that the machine lacks.
OTHER_PYTHON = "micromamba|uv"


def install(session, *requirements):
    options = "--quiet", "--python", session.virtualenv.location
    session.run_install(find_uv_bin(), "pip", "install", *options, *requirements, external=True)


@nox.session(python=False)
def programs(session):
    """Install the programs that the tests use, and the dependencies of each package.json."""
    missing = [
        package for name, packages in PROGRAMS.items() if not shutil.which(name) for package in packages
    ]
    if missing:
        apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        session.run(*apt, "update")
        session.run(*apt, "install", "-y", *missing, silent=True)
    for manifest in subprocess.check_output(["git", "ls-files", "*package.json"], text=True).splitlines():
        with session.chdir(Path(manifest).parent):
            session.run("npm", "install", "--no-package-lock", "--no-audit", "--no-fund")


@nox.session
def lint(session):
    """Check the style, the import contracts and the types."""
    install(session, "-e", ".[dev]")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("lint-imports")
    session.run("mypy")


@nox.session(python=False, requires=["programs"], allow_parallel=False)
def readme(session):
    """Run the README's own two commands, alone, so that they take as long as they would for a user."""
    lines = re.findall(r"^python3 -m venv .*", Path("README.md").read_text("utf-8"), re.MULTILINE)
    for wanted in ("rulewright play", "pytest"):
        commands = [line for line in lines if wanted in line]
        if not commands:
            session.error(f"The README has no command that runs {wanted}.")
        session.run("bash", "-c", commands[0], silent=wanted != "pytest")


@nox.session(requires=["programs"])
def slow(session):
    """Run the slow tests, with all of their random cases."""
    install(session, "-e", ".[dev]")
    session.run(
        "pytest", "-q", "-n", "auto", "--dist", "worksteal", "-m", "slow", "--thorough", "--durations", "15"
    )


@nox.session(python="3.12", venv_backend=OTHER_PYTHON, requires=["programs"])
def oldest(session):
    """Try the lower bound of every dependency, and put each extra to work."""
    project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
    requirements = sum(project["optional-dependencies"].values(), project["dependencies"])
    constraints = Path(session.create_tmp(), "oldest.txt")
    constraints.write_text("\n".join(line.replace(">=", "==") for line in requirements if ">=" in line))
    install(session, "-e", ".[suite]", "-c", constraints)
    session.run("pytest", "-q", *VERSION_DEPENDENT)
    session.run("python", ".ci/installed.py")


@nox.session(python=["3.13", "3.14"], venv_backend=OTHER_PYTHON, requires=["programs"])
def newer(session):
    """Run the quick tests that depend on versions, and all the tests of worker processes."""
    install(session, "-e", ".[suite]")
    session.run("pytest", "-q", *VERSION_DEPENDENT)
    session.run("pytest", "-q", "-m", "slow", "tests/simulation/test_workers.py")


@nox.session
def manual(session):
    """Build the manual with no warning, and run its examples."""
    install(session, "-e", ".[dev]")
    built = Path(session.create_tmp())
    sphinx = "sphinx-build", "-W", "-d", built / "doctrees"
    session.run(*sphinx, "-q", "docs", built / "html")
    session.run(*sphinx, "-b", "doctest", "docs", built / "doctest", silent=True)


@nox.session
def installed(session):
    """Use the wheel and the git URL from outside the checkout, with no extra and with each."""
    dist = Path(session.create_tmp()).resolve()
    session.run(find_uv_bin(), "build", "--quiet", "--out-dir", dist, external=True)
    [wheel] = dist.glob("*.whl")
    use = "python", ".ci/installed.py"
    install(session, "--exact", wheel)
    session.run(*use, "--bare")
    extras = session.run(*use, "--list", silent=True).split()
    for extra in extras:  # One at a time, so that no extra relies on what another brings.
        install(session, "--exact", f"{wheel}[{extra}]")
        session.run(*use, extra)
    url = f"git+{Path.cwd().as_uri()}"
    install(session, "--exact", "--reinstall-package", "rulewright", f"rulewright @ {url}")
    session.run(*use, "--bare")
    install(session, f"rulewright[{','.join(extras)}] @ {url}")
    session.run(*use)
