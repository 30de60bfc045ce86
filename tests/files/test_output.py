import errno
import os
import stat
import threading

import pytest

from emotrans import InputError
from emotrans.files import translate_file
from emotrans.files.output import open_output


@pytest.fixture
def posts(tmp_path):
    path = tmp_path / "posts.txt"
    path.write_text("太差了\n", encoding="utf-8")
    return path


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_an_input_is_never_overwritten(posts, translator, link):
    output = posts.parent / "sub" / ".." / ("alias.txt" if link else posts.name)
    (posts.parent / "sub").mkdir()
    if link:
        link(posts, output)
    with pytest.raises(InputError, match="would overwrite"):
        translate_file(posts, output, translator)
    with pytest.raises(InputError, match="would overwrite"), posts.open("ab") as stream:
        translate_file(posts, stream, translator)
    assert posts.read_text(encoding="utf-8") == "太差了\n"


def test_a_failure_leaves_the_old_output(tmp_path):
    output = tmp_path / "out.txt"
    output.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), open_output(output) as stream:
        stream.write(b"new")
        assert list(tmp_path.iterdir()) == [output]
        raise KeyboardInterrupt
    assert output.read_bytes() == b"old" and list(tmp_path.iterdir()) == [output]


def test_a_full_disk_leaves_no_output(posts, translator, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left.*out\.txt"):
        translate_file(posts, posts.with_name("out.txt"), translator)
    assert list(posts.parent.iterdir()) == [posts]


def test_a_link_and_the_mode_of_its_file_are_kept(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.touch(0o600)
    link.symlink_to(real)
    with open_output(link) as stream:
        stream.write(b"new")
    assert link.is_symlink() and real.read_bytes() == b"new" and stat.S_IMODE(real.stat().st_mode) == 0o600


def test_a_special_file_is_written_to_and_not_replaced(posts, translator):
    os.mkfifo(pipe := posts.with_name("pipe"))
    received = []
    reader = threading.Thread(target=lambda: received.append(pipe.read_bytes()), daemon=True)
    reader.start()
    translate_file(posts, pipe, translator)
    reader.join(10)
    assert pipe.is_fifo() and received[0].isascii() and received[0].count(b"\n") == 1


def test_a_fault_late_in_the_file_costs_no_work(posts, translator, engine):
    posts.write_bytes("太差了\n".encode() * 99_999 + b"\xff\n")
    with pytest.raises(InputError, match="--encoding"):
        translate_file(posts, posts.with_name("out.txt"), translator)
    assert not engine.seen and list(posts.parent.iterdir()) == [posts]
