"""A throw-away PostgreSQL server, reachable only through a Unix socket in its own folder."""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from tests.support import require


def _programs():
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    require(found, "no PostgreSQL server is installed")
    return Path(found).resolve().parent


class Server:
    def __init__(self, folder):
        self.folder, self.databases = folder, 0

    def url(self, database):
        return f"postgresql://podium@/{database}?host={self.folder}"

    def connect(self, database="postgres"):
        import psycopg

        return psycopg.connect(self.url(database), autocommit=True)

    def new_database(self):
        """The URL of an empty database. It is a schema in fact, as those are far quicker to make."""
        self.databases += 1
        with self.connect() as connection:
            connection.execute(f"CREATE SCHEMA test{self.databases}")
        return f"{self.url('postgres')}&options=-csearch_path%3Dtest{self.databases}"


@contextlib.contextmanager
def running_server():
    programs = _programs()
    # Not under pytest's folder: the server's user cannot enter that, and a socket's path must be short.
    with tempfile.TemporaryDirectory(prefix="podium-pg-") as folder:
        run = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "nobody")
            run["user"] = "nobody"
        options = ["-U", "podium", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([programs / "initdb", "-D", "data", *options], check=True, **run)
        options = ["-k", folder, "-c", "listen_addresses=", "-c", "fsync=off"]
        with subprocess.Popen([programs / "postgres", "-D", "data", *options], **run) as process:
            try:
                while subprocess.run(
                    [programs / "pg_isready", "-h", folder, "-U", "podium"], **run
                ).returncode:
                    assert process.poll() is None, "PostgreSQL did not start"
                    time.sleep(0.05)
                yield Server(folder)
            finally:
                process.send_signal(signal.SIGQUIT)
