"""A plain install, used from outside the checkout: no torch, no top-level `cli`, and no need for a network."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import lidcore


def refuse_sockets(event, _):
    assert not event.startswith("socket."), "tagging must work offline"


def cslid(*arguments, text):
    return subprocess.run(
        [Path(sys.executable).with_name("cslid"), *arguments], input=text, capture_output=True, text=True
    )


assert not any(map(find_spec, ("torch", "transformers", "sklearn", "cli")))
assert cslid("tag", "--lang", "tam", text="semma movie").stdout == "semma\ttam\nmovie\teng\n\n"
assert "pip install '.[train]'" in cslid("train", "-o", "model", text="semma\ttam\nmovie\teng\n").stderr

sys.addaudithook(refuse_sockets)
lines = ["indha padam romba nalla irukku", "mañana no puedo", "das ist wirklich schön"]
assert [sentence.label for sentence in lidcore.load().classify(lines)] == ["tam", "spa", "deu"]
print("a plain install tags offline")
