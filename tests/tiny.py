"""Tiny corpora, encoders and models, built on the spot."""

import random

from lidcore import Sentence
from lidcore.formats import ReadOptions
from lidcore.training.data import load_dataset
from lidcore.training.job import Job
from lidcore.training.recipe import make_recipe
from lidcore.training.run import run_job

SYLLABLES = {"tam": ["ka", "dam", "pa", "lu", "kku", "ma"], "eng": ["str", "ing", "ow", "th", "ex", "ight"]}
SMALL = {"bucket_bits": 12, "epochs": 6}


def toy_sentences(count, seed):
    rng = random.Random(seed)

    def word():
        label = rng.choice(["tam", "tam", "eng", "eng", "sym"])
        return "!" if label == "sym" else "".join(rng.choices(SYLLABLES[label], k=rng.randint(2, 3))), label

    return [[word() for _ in range(rng.randint(1, 8))] for _ in range(count)]


def as_tsv(sentences):
    return "".join("".join(f"{word}\t{label}\n" for word, label in sentence) + "\n" for sentence in sentences)


def as_sentences(sentences):
    columns = [list(map(list, zip(*sentence, strict=True))) for sentence in sentences]
    return [Sentence(words, labels, " ".join(words)) for words, labels in columns]


def toy_job(toy, settings, **more):
    def load(name, **options):
        return [load_dataset(str(toy / name), ReadOptions(), **options)]

    recipe = make_recipe(settings)
    if recipe.self_train or more.get("teachers"):
        more["unlabelled"] = load("raw.txt", labelled=False)
    return Job(recipe, load("train.tsv"), load("dev.tsv"), **more)


def toy_f1(toy, folder, settings, **more):
    """Train on the toy corpus, and return the dev score."""
    return next(iter(run_job(toy_job(toy, settings, **more), folder).about["scores"].values()))["weighted_f1"]


def make_tokenizer(kind):
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors, trainers
    from transformers import PreTrainedTokenizerFast

    special = {
        "pad_token": "[PAD]",
        "unk_token": "[UNK]",
        "cls_token": "[CLS]",
        "sep_token": "[SEP]",
        "mask_token": "[MASK]",
    }
    common = {"vocab_size": 90, "special_tokens": list(special.values()), "show_progress": False}
    if kind == "wordpiece":
        syllables = [part for parts in SYLLABLES.values() for part in parts]
        entries = [*special.values(), "!", "a", *syllables, *(f"##{part}" for part in syllables)]
        tokenizer, trainer = Tokenizer(models.WordPiece({e: i for i, e in enumerate(entries)}, unk_token="[UNK]")), None
        tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.BertNormalizer(), pre_tokenizers.BertPreTokenizer()
    elif kind == "sentencepiece":
        tokenizer, trainer = Tokenizer(models.Unigram()), trainers.UnigramTrainer(unk_token="[UNK]", **common)
        tokenizer.normalizer = normalizers.Sequence([normalizers.Nmt(), normalizers.NFKC(), normalizers.Strip()])
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    else:
        trainer = trainers.BpeTrainer(
            initial_alphabet=pre_tokenizers.ByteLevel.alphabet(), **common | {"vocab_size": 300}
        )
        tokenizer = Tokenizer(models.BPE())
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    if trainer:
        tokenizer.train_from_iterator((" ".join(w for w, _ in s) for s in toy_sentences(200, seed=0)), trainer)
    marks = [(mark, tokenizer.token_to_id(mark)) for mark in ("[CLS]", "[SEP]")]
    tokenizer.post_processor = processors.TemplateProcessing(single="[CLS] $A [SEP]", special_tokens=marks)
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special)


def save_encoder(folder, kind):
    import torch
    from transformers import BertConfig, BertForMaskedLM

    torch.manual_seed(0)
    tokenizer = make_tokenizer(kind)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    BertForMaskedLM(BertConfig(vocab_size=len(tokenizer), max_position_embeddings=48, **sizes)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
