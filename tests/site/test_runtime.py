"""Fetching what a page needs, with a stand-in for npm."""

import os

import pytest

from reviewlib.site.runtime import npm_file


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a shell script")
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo 'npm error ENOSPC: no space left on device' >&2; exit 1", "no space left"),
        ("echo 'env: node: No such file or directory' >&2; exit 127", "node: No such file"),
        ("exit 1", "no reason"),
        ("echo altered > tea-1.0.tgz", "lacks the pinned hash"),
        (None, "needs npm"),
    ],
)
def test_a_failed_fetch_names_its_cause_and_keeps_nothing(script, cause, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("REVIEWLIB_CACHE", str(tmp_path / "cache"))
    if script:
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "npm").chmod(0o755)
    with pytest.raises(OSError, match=cause) as failure:
        npm_file("tea", "1.0", "0" * 64, "tea.js")
    assert "network" not in str(failure.value)
    assert not (tmp_path / "cache").exists()
