"""Every command, in a process of its own."""

import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import typer.main

from benchmarks.sweep import lines_of
from podium.cli.main import app
from tests.docs.command_reference import leaves
from tests.support import run_cli

LINES = lines_of("commands.txt")


def words(step):
    return ["club.podium" if word == "L" else word for word in shlex.split(step)]


def not_covered():
    timed = [f"podium {line.rpartition('; ')[2]} " for line in LINES]
    commands = dict(leaves("podium", typer.main.get_command(app)))
    return [name for name in commands if not any(line.startswith(f"{name} ") for line in timed)]


def seconds(line):
    """Until it ends or, for a server, until it has printed its link."""
    for leftover in (*Path().glob("new.*"), *Path().glob("club*.podium*")):
        leftover.unlink()
    shutil.copy("pristine.podium", "club.podium")
    *scene, step = line.split("; ")
    for earlier in scene:
        run_cli(*words(earlier))
    command, began = [sys.executable, "-m", "podium", *words(step)], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        if "--port" in step and any(said.startswith("http") for said in process.stdout):
            process.terminate()
        elif (errors := process.communicate()[1]) and process.returncode:
            raise RuntimeError(errors)
        return time.perf_counter() - began
