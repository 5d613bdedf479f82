"""What Windows does differently, imitated on whichever system runs the tests."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from reviewlib.analyzer.publishing import publish
from reviewlib.files import BOOK, atomic_write
from reviewlib.site import building as site

MODEL = Path(__file__).parent / "analyzer" / "model_v1.json"


def run_under_cp1252(*arguments):
    command = [sys.executable, "-m", "reviewlib", *arguments]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


def test_redirected_output_keeps_every_character():
    result = run_under_cp1252("predict", MODEL, "--text", "θ 😡 café")
    assert result.returncode == 0, result.stderr
    assert "θ" in result.stdout and "café" in result.stdout


def test_a_redirected_error_names_the_file_as_it_is_spelt(tmp_path):
    assert "θ😡" in run_under_cp1252("predict", tmp_path / "θ😡", "--text", "fine").stderr


def test_a_second_server_is_refused_a_busy_port(tmp_path, monkeypatch):
    class WindowsSocket(socket.socket):
        def setsockopt(self, level, option, value):
            if option == socket.SO_REUSEADDR:  # which means there what SO_REUSEPORT means here
                option = getattr(socket, "SO_REUSEPORT", option)
            super().setsockopt(level, option, value)

    monkeypatch.setattr(socket, "socket", WindowsSocket)
    monkeypatch.setattr(site, "os", SimpleNamespace(name="nt"))
    with site.serving(tmp_path) as address:
        port = int(address.rstrip("/").rpartition(":")[2])
        with pytest.raises(OSError, match="--port"), site.serving(tmp_path, port):
            pass


def test_no_file_is_staged_in_an_owner_only_folder(tmp_path, monkeypatch):
    """Windows makes a folder private when its mode is 0o700, and files keep that when moved."""
    modes, mkdir = [], os.mkdir

    def recording_mkdir(path, mode=0o777):
        modes.append(mode)
        mkdir(path, mode)

    monkeypatch.setattr(os, "mkdir", recording_mkdir)
    publish(tmp_path, "model", "report")
    with atomic_write(tmp_path / "scores.csv") as scratch:
        scratch.write_bytes(b"scores")
    assert set(modes) == {0o777}
    assert sorted(os.listdir(tmp_path)) == ["model.json", "report.html", "scores.csv"]


SLOW_TO_STOP = """
import sys, time
try:
    print("ready", flush=True)
    time.sleep(30)
except KeyboardInterrupt:
    time.sleep(0.5)  # subprocess.call kills its child a quarter of a second after Ctrl-C
    sys.exit(7)
"""


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C to a POSIX process group")
def test_ctrl_c_is_left_to_the_command_that_was_started():
    script = f"""
import signal, sys, types, run
signal.signal(signal.SIGINT, signal.default_int_handler)
run.os = types.SimpleNamespace(name="nt")
sys.exit(run.hand_over([sys.executable, "-c", {SLOW_TO_STOP!r}]))
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, cwd=BOOK, start_new_session=True, **pipes) as process:
        assert process.stdout.readline() == b"ready\n"
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=30) == (b"", b"")
    assert process.returncode == 7
