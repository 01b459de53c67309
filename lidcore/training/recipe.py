"""A recipe: every setting of a training run. Published setups are TOML files in `recipes/`."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ..errors import UsageError
from ..models.card import read_toml

RECIPES = Path(__file__).with_name("recipes")
COMPACT = ("compact", "switch-penalty")
NEURAL = (*COMPACT, "transformer")
ALL_KINDS = (*NEURAL, "multilingual", "adapted", "classical")
LOOPED = (*NEURAL, "multilingual")  # the kinds that the training loop fits
HASHED = (*COMPACT, "multilingual")  # the kinds that have a table of n-grams


def _setting(default: Any, help: str, *choices: str, kinds: tuple[str, ...] = NEURAL) -> Any:
    return field(default=default, metadata={"help": help, "choices": choices, "kinds": kinds})


def _any(default: Any, help: str, *choices: str) -> Any:
    return _setting(default, help, *choices, kinds=ALL_KINDS)


def _compact(default: Any, help: str) -> Any:
    return _setting(default, help, kinds=COMPACT)


def _multilingual(default: Any, help: str) -> Any:
    return _setting(default, help, kinds=("multilingual",))


def _transformer(default: Any, help: str, *choices: str) -> Any:
    return _setting(default, help, *choices, kinds=("transformer",))


def _classical(default: Any, help: str, *choices: str) -> Any:
    return _setting(default, help, *choices, kinds=("classical",))


@dataclass(frozen=True)
class Recipe:
    description: str = _any("", "what the recipe is, for listings")
    task: str = _any("word", "label each word or each line", "word", "sentence")
    context: bool = _any(True, "false reads each word alone, as a word list needs")
    seed: int = _any(0, "the random seed")
    seeds: int = _any(1, "train with this many seeds; the result is their ensemble")
    ensemble_with: str = _any("", "a second recipe, trained on the same data; the result is the ensemble of the two")
    class_weights: float = _any(0.0, "weigh a label by its rarity to this power; 1 balances the labels")

    adapt: str = _setting(
        "auto",
        "what --init learns: a correction over the frozen model, or its weights",
        *("auto", "correction", "weights"),
        kinds=(*NEURAL, "adapted"),
    )

    epochs: int = _setting(15, "passes over the data", kinds=(*LOOPED, "adapted"))
    batch_size: int = _setting(0, "sentences a step; 0 suits it to the data")
    learning_rate: float = _setting(6e-3, "AdamW's peak rate", kinds=LOOPED)
    weight_decay: float = _setting(0.01, "AdamW's decay", kinds=LOOPED)
    schedule: str = _setting("linear", "how the rate rises and falls", "linear", "slanted", "constant", kinds=LOOPED)
    patience: int = _setting(0, "stop after this many epochs with no gain on dev; 0 never stops early")
    keep: str = _setting("best", "which epoch to keep when there is a dev set", "best", "last")
    head: str = _setting("linear", "the output layer; gru needs an encoder", "linear", "gru", "crf")
    focal_gamma: float = _setting(0.0, "focal loss's exponent; 0 is cross-entropy")
    oversample: int = _setting(1, "show a sentence with a rare label up to this many times an epoch")
    retrain_on: int = _setting(0, "afterwards, train again on this training file alone, counting from 1")
    retrain_rate: float = _setting(0.1, "the retraining rate, as a share of learning_rate")

    case_noise: float = _setting(0.15, "share of sentences shown in another letter case", kinds=LOOPED)
    spelling_noise: float = _setting(0.05, "share of words shown misspelt")
    substitution: float = _setting(0.1, "share of words swapped for a --words entry with the same label")
    transliterate: str = _setting(
        "off", "add each sentence's other script, with its own labels or a model's", "off", "carry", "pseudo"
    )
    align: float = _setting(0.0, "weight of the loss that pulls a sentence's two scripts together")
    self_train: bool = _setting(False, "train once, and use that model as the --teacher of a second run")
    threshold: float = _setting(0.0, "keep a teacher's label only above this confidence; 0 distils probabilities")
    unlabelled_ratio: float = _setting(1.0, "teacher-labelled sentences an epoch for each labelled one, at most")

    bucket_bits: int = _setting(17, "the n-gram table has 2 to this power rows", kinds=HASHED)
    shortest_ngram: int = _compact(2, "1 or 2; the longest is 5")
    dimensions: int = _setting(32, "of an n-gram's vector", kinds=HASHED)
    hidden: int = _setting(64, "width of the word and context layers", kinds=HASHED)
    message: int = _compact(16, "width of what a word tells its neighbours")
    window: int = _compact(2, "neighbours read on each side")
    ngram_dropout: float = _setting(0.45, "share of n-grams dropped in training", kinds=HASHED)
    dropout: float = _compact(0.1, "share of a word's state dropped in training")
    certainty: float = _compact(0.995, "a word this sure alone skips the context layer; 1 never skips")
    switch_cost: float = _compact(0.0, "above 0, labels are languages to choose among, and a switch costs this")

    multilingual: bool = _multilingual(False, "score words in many languages, and learn switching once for all pairs")
    word_counts: str = _multilingual("", "a file of word<TAB>label<TAB>count, to add to the training files' words")
    labelled_weight: float = _multilingual(2.0, "what a word of a training file counts for beside those")
    priors: str = _multilingual("", "a file of language<TAB>script<TAB>nats; else they follow the counts")
    spelling_from: str = _multilingual("", "a multilingual model folder, whose languages and n-gram table are kept")

    encoder: str = _transformer("", "a Hugging Face name or folder")
    layers: int = _transformer(0, "keep only the encoder's first layers; 0 keeps all")
    freeze_embeddings: bool = _transformer(True, "leave the subword table as it is")
    pooling: str = _transformer("first", "which vectors stand for a word", "first", "mean", "cls")
    heads: str = _transformer("shared", "one head for all training files, or one each", "shared", "separate")
    char2subword: int = _transformer(0, "epochs for a character network to imitate, then replace, the table")
    mlm: str = _transformer("off", "masked language modelling before or with tagging", "off", "first", "joint")
    mlm_epochs: int = _transformer(1, "passes of mlm = first; dev perplexity picks among them")

    classifier: str = _classical("", "a classical model", "", "textcat", "svm", "extratrees", "crf", "hmm")
    ngrams: list[int] = _classical((1, 4), "shortest and longest character n-gram")
    tfidf: bool = _classical(True, "weigh n-grams by TF-IDF, or else count them")
    word_features: bool = _classical(
        False, "add the word, its affixes and the words beside it; of a line, its word pairs"
    )
    shape_features: bool = _classical(False, "add length, capitals and digits")
    subword_vectors: int = _classical(0, "add fastText vectors of this size, trained on the text given")
    regularisation: float = _classical(1.0, "the SVM's C")
    max_features: int = _classical(0, "keep only this many features, the commonest over word types; 0 keeps all")
    trees: int = _classical(50, "how many ExtraTrees")
    profile_size: int = _classical(20_000, "n-grams in a TextCat profile")

    @property
    def kind(self) -> str:
        """The kind of model that it trains."""
        if self.adapt == "correction":
            return "adapted"
        if self.classifier:
            return "classical"
        if self.multilingual:
            return "multilingual"
        if self.encoder:
            return "transformer"
        return "switch-penalty" if self.switch_cost else "compact"

    def in_use(self) -> dict[str, Any]:
        """The settings that bear on this kind of model."""
        values = asdict(self)
        return {f.name: values[f.name] for f in fields(self)[1:] if self.kind in f.metadata["kinds"]}


# Where a recipe is silent, these replace the compact model's defaults.
_TRANSFORMER_DEFAULTS = {"epochs": 3, "batch_size": 16, "learning_rate": 1e-4, "case_noise": 0.0, "spelling_noise": 0.0}
_DEFAULTS_BY_KIND: dict[str, dict[str, Any]] = {"transformer": _TRANSFORMER_DEFAULTS, "adapted": {"epochs": 5}}
_SHARES = ("case_noise", "spelling_noise", "substitution", "threshold", "ngram_dropout", "dropout", "certainty")
_POSITIVE = (
    "trees",
    "regularisation",
    "profile_size",
    "seeds",
    "epochs",
    "oversample",
    "mlm_epochs",
    "dimensions",
    "hidden",
    "message",
    "window",
    "learning_rate",
)
_LIMITS = dict.fromkeys(_SHARES, (0, 1)) | dict.fromkeys(_POSITIVE, (1e-12, 1e6))
_LIMITS |= {"bucket_bits": (8, 24), "shortest_ngram": (1, 2)}


def shipped_recipes() -> dict[str, str]:
    """Each shipped recipe's name and description."""
    return {path.stem: read_settings(path.stem)["description"] for path in sorted(RECIPES.glob("*.toml"))}


def read_settings(name: str) -> dict[str, Any]:
    """The settings in a shipped recipe or a TOML file."""
    path = Path(name) if name.lower().endswith(".toml") else RECIPES / f"{name.lower()}.toml"
    if path.parent == RECIPES and not path.is_file():
        raise UsageError(f"no recipe {name!r}: --recipe takes a .toml file or one of {', '.join(shipped_recipes())}")
    return read_toml(path)


def parse_setting(text: str) -> tuple[str, Any]:
    """`key=value` as typed after --set. A value that is not TOML is a string."""
    key, _, value = text.partition("=")
    try:
        return key.strip().replace("-", "_"), tomllib.loads(f"value = {value}")["value"]
    except ValueError:
        return key.strip().replace("-", "_"), value.strip()


def applies_to(kind: str, name: str) -> bool:
    """Whether there is such a setting, and it bears on this kind of model."""
    return any(setting.name == name and kind in setting.metadata["kinds"] for setting in fields(Recipe))


def make_recipe(settings: Mapping[str, Any]) -> Recipe:
    """Check the settings, and fill in the defaults that suit their kind of model."""
    known = {setting.name: setting for setting in fields(Recipe)}
    for key in settings.keys() - known.keys():
        close = get_close_matches(key, known, 1)
        raise UsageError(f"no setting {key!r}: " + (f"did you mean {close[0]}?" if close else "see docs/training.md"))
    kind = Recipe(**settings).kind
    for key, value in settings.items():
        _check(key, value, known[key].default, known[key].metadata["choices"])
        if not applies_to(kind, key) and value != known[key].default:
            remedy = (
                "add --encoder"
                if known[key].metadata["kinds"] == ("transformer",) and kind in COMPACT
                else "leave it out"
            )
            raise UsageError(f"the setting {key} does not apply to a model of kind {kind}; {remedy}")
    recipe = Recipe(**{**_DEFAULTS_BY_KIND.get(kind, {}), **settings})
    conflicts = {
        "head = gru needs --encoder: the compact model has its own context layer": (
            recipe.head == "gru" and kind == "compact"
        ),
        "head = crf labels words; leave out --task sentence": recipe.head == "crf" and recipe.task == "sentence",
        "this model labels words; leave out --task sentence, or change --recipe or --init": (
            recipe.task == "sentence" and (kind == "adapted" or recipe.classifier in ("crf", "hmm"))
        ),
        "switch_cost needs context = false and the linear head": (
            recipe.switch_cost and (recipe.context or recipe.head != "linear" or recipe.task != "word")
        ),
    }
    for message in filter(conflicts.get, conflicts):
        raise UsageError(message)
    return recipe


def _check(key: str, value: Any, default: Any, choices: tuple[str, ...]) -> None:
    low, high = _LIMITS.get(key, (0, 2**32))
    if choices:
        fits, wanted = value in choices, "one of " + ", ".join(filter(None, choices))
    elif isinstance(default, tuple):
        is_pair = isinstance(value, (list, tuple)) and [type(part) for part in value] == [int, int]
        fits, wanted = is_pair and 0 < value[0] <= value[1], "two lengths, such as [1, 4]"
    elif isinstance(default, (bool, str)):
        fits, wanted = type(value) is type(default), "true or false" if isinstance(default, bool) else "text"
    else:
        number = "a whole number" if isinstance(default, int) else "a number"
        fits = type(value) in (int, type(default)) and low <= value <= high
        wanted = f"{number} " + (f"from {low} to {high}" if high < 100 else "above 0" if low else "from 0 up")
    if not fits:
        raise UsageError(f"the setting {key} must be {wanted}, not {value!r}")
