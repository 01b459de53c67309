"""Manifests of earlier format versions, as the current one. The folder itself is left as it is."""

from __future__ import annotations

from typing import Any

# What was fixed in the code that wrote version 1, and is now each model's own
_VERSION_1_CONSTANTS: dict[str, dict[str, Any]] = {
    "compact": {"trusted_share": 0.9},
    "switch-penalty": {
        "trusted_share": 0.9,
        "max_word_cost": 16,
        "second_language_cost": 9,
        "second_english_cost": 1,
        "rarity_weight": 1.5,
    },
    "transformer": {"max_length": 256, "max_subwords": 24, "gru_width": 256},
    "classical": {"max_characters": 60},
}
_VERSION_1_NAMES = {"hints": "embedded_languages", "switch_cost": "switch_penalty"}


def from_version_1(content: dict[str, Any]) -> dict[str, Any]:
    """Version 1 kept the rules and temperature among the settings, and knew a switch penalty only by its setting."""
    settings = {_VERSION_1_NAMES.get(name, name): value for name, value in dict(content["settings"]).items()}
    kind = "switch-penalty" if "switch_penalty" in settings else content["kind"]
    shared = {name: settings.pop(name) for name in ("rules", "temperature") if name in settings}
    settings = _VERSION_1_CONSTANTS.get(kind, {}) | settings
    return content | shared | {"kind": kind, "settings": settings, "format_version": 2}
