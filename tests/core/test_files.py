import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lidcore import CslidError
from lidcore.streams import files
from lidcore.streams.cores import available_cores
from lidcore.streams.files import open_output, read_blocks, read_lines
from support import written


@settings(derandomize=True, max_examples=200)
@given(text=st.text("aé\r\n", max_size=30), block_bytes=st.integers(4, 9))
def test_lines_do_not_depend_on_where_a_block_ends(tmp_path_factory, text, block_bytes):
    path = written(tmp_path_factory.getbasetemp() / "lines.txt", text)
    unix = text if "\n" in text else text.replace("\r", "\n")
    ended = unix if unix.endswith("\n") or not unix else unix + "\n"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "BLOCK_BYTES", block_bytes)
        assert list(read_lines(path)) == ended.replace("\r\n", "\n").split("\n")[:-1]


def test_old_mac_lines_may_add_up_to_more_than_the_longest_line(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BLOCK_BYTES", 8)
    blocks = read_blocks(written(tmp_path / "mac.txt", "semma\r" * 9), max_line=10)
    assert "".join(block.text for block in blocks) == "semma\n" * 9
    with pytest.raises(CslidError, match="line 2: longer than 10"):
        list(read_blocks(written(tmp_path / "long.txt", "a\n" + "b" * 11), max_line=10))


def test_a_descriptors_name_does_not_empty_its_file(tmp_path):
    log = written(tmp_path / "log", "before\n")
    with log.open("ab") as held:
        (tmp_path / "link").symlink_to(f"/dev/fd/{held.fileno()}")
        with open_output(tmp_path / "link") as file:
            file.write(b"after\n")
    assert log.read_text() == "before\nafter\n"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("loop", "symbolic links"), ("locked", "read-only"), ("new/", "directory"), ("no/file", "No such"), (".", "dir")],
)
def test_what_cannot_be_written_is_refused(tmp_path, name, cause):
    (tmp_path / "loop").symlink_to("loop")
    written(tmp_path / "locked", "mine").chmod(0o444)
    with pytest.raises(CslidError, match=f"{cause}.*change -o"), open_output(f"{tmp_path}/{name}"):
        pass
    assert sorted(path.name for path in tmp_path.iterdir()) == ["locked", "loop"]
    assert (tmp_path / "locked").read_text() == "mine"


def test_the_longest_name_can_be_written(tmp_path):
    with open_output(tmp_path / ("a" * 255)) as file:
        file.write(b"x")
    assert (tmp_path / ("a" * 255)).read_text() == "x"


@pytest.mark.parametrize(
    ("membership", "limits", "cores"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/", {"cpu.max": "max 100000"}, 64),
        ("0::/pods/own", {"pods/cpu.max": "400000 100000", "pods/own/cpu.max": "max 100000"}, 4),
        ("3:cpu,x:/docker/1", {"cpu,x/cpu.cfs_quota_us": "50000", "cpu,x/cpu.cfs_period_us": "100000"}, 1),
        ("3:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
    ],
)
def test_a_containers_quota_limits_the_cores(tmp_path, monkeypatch, membership, limits, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    contents = {"proc/self/cgroup": membership} | {f"sys/fs/cgroup/{name}": limit for name, limit in limits.items()}
    for name, content in contents.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        written(tmp_path / name, content + "\n")
    assert available_cores(tmp_path) == cores
