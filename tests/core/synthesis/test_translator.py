"""synth --translator, with a tiny model that has learnt four words."""

import pytest

from cslid.main import cslid
from support import written

PROMPT = "english : "
TRANSLATIONS = {"Hund": "dog", "Katze": "cat", "Haustier": "house pet", "Taxi": "Taxi"}


@pytest.fixture(scope="module")
def translator(tmp_path_factory):
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import PreTrainedTokenizerFast, T5Config, T5ForConditionalGeneration

    pairs = [(PROMPT + german, english) for german, english in TRANSLATIONS.items()]
    pairs += [(german, german) for german in TRANSLATIONS]  # without the prompt, it only copies
    words = ["<pad>", "</s>", "<unk>", *sorted(set(" ".join(map(" ".join, pairs)).split()))]
    core = Tokenizer(models.WordLevel({word: number for number, word in enumerate(words)}, unk_token="<unk>"))
    core.pre_tokenizer = pre_tokenizers.Whitespace()
    core.post_processor = processors.TemplateProcessing(single="$A </s>", special_tokens=[("</s>", 1)])
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=core, pad_token="<pad>", eos_token="</s>", unk_token="<unk>")
    torch.manual_seed(0)
    sizes = {"d_model": 32, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 4}
    model = T5ForConditionalGeneration(
        T5Config(vocab_size=len(words), dropout_rate=0, decoder_start_token_id=0, **sizes)
    )
    sources, targets = map(list, zip(*pairs, strict=True))
    batch = tokenizer(sources, text_target=targets, padding=True, return_tensors="pt")
    optimiser = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(120):
        optimiser.zero_grad()
        model(batch["input_ids"], batch["attention_mask"], labels=batch["labels"]).loss.backward()
        optimiser.step()
    folder = tmp_path_factory.mktemp("translator")
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        (PROMPT, "dog/eng\ncat/eng\nhouse/eng pet/eng\nTaxi/deu\n"),
        ("", "Hund/deu\nKatze/deu\nHaustier/deu\nTaxi/deu\n"),
    ],
)
def test_a_translation_takes_its_snippets_place_and_a_copy_does_not(tmp_path, translator, prompt, expected):
    german, result = written(tmp_path / "de.txt", "\n".join(TRANSLATIONS)), tmp_path / "mixed.txt"
    options = ["--strategy", "translated", "--translator", f"deu,eng={translator}", "--prompt", prompt]
    cslid.main(["synth", *options, f"deu={german}", "--to", "inline", "-o", str(result)], standalone_mode=False)
    assert result.read_text() == expected
