import os
from importlib.util import find_spec

import pytest
from hypothesis import settings

from tiny import as_tsv, save_encoder, toy_sentences

# The models here are tiny, and on a busy machine torch's threads mostly wait for each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if ("fasttext" in item.name or "subword_vectors" in item.name) and not find_spec("gensim"):
        pytest.skip("gensim has no wheel for this Python")


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    return save_encoder(tmp_path_factory.mktemp("encoder"), "wordpiece")


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """A folder with train.tsv, dev.tsv and raw.txt in two made-up languages."""
    folder = tmp_path_factory.mktemp("toy")
    (folder / "train.tsv").write_text(as_tsv(toy_sentences(120, seed=1)))
    (folder / "dev.tsv").write_text(as_tsv(toy_sentences(30, seed=2)))
    (folder / "raw.txt").write_text("".join(" ".join(w for w, _ in s) + "\n" for s in toy_sentences(60, seed=3)))
    return folder
