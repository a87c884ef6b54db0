"""What .ci/starters and .ci/action share: a release on a loopback server, and a shell like a host's."""

import atexit
import functools
import http.server
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SCRATCH = Path(tempfile.mkdtemp())
atexit.register(shutil.rmtree, SCRATCH)
PATH_WITHOUT_CARGO = os.pathsep.join(
    folder for folder in os.environ["PATH"].split(os.pathsep) if not shutil.which("cargo", path=folder)
)

ARCHIVE = next((ROOT / "target/archives").glob("*.tar.gz"), None) or sys.exit("error: run packaging/build first")
SHA256 = Path(f"{ARCHIVE}.sha256").read_text().split()[0]
shutil.unpack_archive(ARCHIVE, SCRATCH)
CHANGEBOOK = SCRATCH / ARCHIVE.name.removesuffix(".tar.gz") / "changebook"


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def serve(path):
    """Serves a copy of the archive in the folder `path`. Returns the server's address, and the copy."""
    copy = SCRATCH / "www" / path / ARCHIVE.name
    copy.parent.mkdir(parents=True)
    shutil.copy(ARCHIVE, copy)
    server = http.server.HTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=SCRATCH / "www"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}", copy


def tamper(copy):
    """Changes only the time in the gzip header, so that nothing but the hash can refuse the archive."""
    content = bytearray(copy.read_bytes())
    content[4] ^= 1
    copy.write_bytes(content)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        if text.startswith("#!"):
            (folder / name).chmod(0o755)
    return folder


def shell(script, folder, **variables):
    """Returns whether the script succeeded, and all that it printed."""
    variables = os.environ | {"no_proxy": "127.0.0.1"} | {name: str(value) for name, value in variables.items()}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    done = subprocess.run(["bash", "-ec", script], cwd=folder, env=variables, **options)
    return done.returncode == 0, done.stdout


def succeeds(outcome):
    is_done, log = outcome
    assert is_done, log
    return log


def fails_with(outcome, message):
    is_done, log = outcome
    assert not is_done and message in log, log
