import hashlib
import subprocess
import sys
import tarfile

import pytest

from nlp_service import NlpError
from nlp_service.downloads import download, install
from nlp_service.parsing import spacy_backend
from nlp_service.parsing.installation import Choice

WEIGHTS = b"weights" * 1000


@pytest.fixture
def fill(file_server):
    (file_server.folder / "model.bin").write_bytes(WEIGHTS)
    checksum = hashlib.sha256(WEIGHTS).hexdigest()
    return lambda folder: download(f"{file_server.url}/model.bin", folder / "model.bin", checksum)


@pytest.mark.parametrize("on_a_terminal", [True, False])
def test_a_model_is_downloaded_once_with_progress_only_on_a_terminal(
    empty_cache, file_server, fill, capsys, monkeypatch, on_a_terminal
):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: on_a_terminal)
    assert install("model", fill) == install("model", fill) == empty_cache / "model"
    assert (empty_cache / "model" / "model.bin").read_bytes() == WEIGHTS
    assert file_server.asked == ["/model.bin"]
    printed = capsys.readouterr()
    assert (printed.out, "100%" in printed.err) == ("", on_a_terminal)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(WEIGHTS[:-1]), "wrong checksum"),
        (lambda path: path.unlink(), "HTTP 404"),
    ],
)
def test_a_failed_download_says_why_in_one_line_and_leaves_nothing(
    empty_cache, file_server, fill, spoil, cause
):
    spoil(file_server.folder / "model.bin")
    with pytest.raises(NlpError, match=cause) as raised:
        install("model", fill)
    assert "\n" not in str(raised.value)
    assert [path for path in empty_cache.iterdir() if path.suffix != ".lock"] == []


def test_a_spacy_model_is_unpacked_from_its_conda_package(empty_cache, file_server, monkeypatch):
    archive = file_server.folder / "noarch" / "spacy-model-en_tiny-1.0-pyhd8ed1ab_0.tar.bz2"
    archive.parent.mkdir()
    with tarfile.open(archive, "w:bz2") as package:
        package.addfile(tarfile.TarInfo("site-packages/en_tiny/en_tiny-1.0/config.cfg"))
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    monkeypatch.setattr(spacy_backend, "CHANNEL", file_server.url)
    monkeypatch.setitem(
        spacy_backend.PACKAGES, "en", spacy_backend.Package("en_tiny", "1.0", "tar.bz2", checksum, ())
    )
    folder = Choice("en", "spacy").folder()
    assert [path for path in folder.rglob("*") if path.is_file()] == [folder / "pipeline" / "config.cfg"]


def start(fill):
    program = (
        f"import os, time; from nlp_service.downloads import install; install('model', lambda folder: {fill})"
    )
    return subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True)


def test_of_two_processes_only_one_downloads(empty_cache):
    processes = [start("(print('filling'), time.sleep(1.5), (folder / 'done').touch())") for _ in range(2)]
    assert sorted(process.communicate()[0] for process in processes) == ["", "filling\n"]
    assert [process.returncode for process in processes] == [0, 0]
    assert (empty_cache / "model" / "done").exists()


def test_what_a_killed_process_left_is_never_taken_for_a_model(empty_cache, fill):
    start("((folder / 'half').touch(), os._exit(9))").communicate()
    assert [path.name for path in install("model", fill).iterdir()] == ["model.bin"]
