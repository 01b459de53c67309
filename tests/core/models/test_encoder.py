import pickle

import pytest
import torch
import transformers

from lidcore.models.transformer.encoder import WordEncoder
from lidcore.models.transformer.int8 import Int8Linear, can_use_int8, use_int8
from lidcore.models.transformer.packing import PACKABLE
from lidcore.models.transformer.settings import TransformerSettings
from tiny import make_tokenizer, toy_sentences


def tiny_encoder(family, **settings):
    torch.manual_seed(0)
    tokenizer = make_tokenizer("wordpiece")
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    sizes["initializer_range"] = 0.3  # so that context matters
    config = transformers.AutoConfig.for_model(family, vocab_size=len(tokenizer), pad_token_id=0, **sizes)
    model = transformers.AutoModelForTokenClassification.from_config(config)
    return WordEncoder(model, tokenizer, TransformerSettings(**settings), 2).eval()


@pytest.mark.parametrize("pooling", ["first", "mean", "cls"])
@pytest.mark.parametrize("family", PACKABLE)
def test_sentences_that_share_a_row_do_not_see_each_other(family, pooling):
    encoder = tiny_encoder(family, pooling=pooling)
    sentences = [[word for word, _ in sentence if word.isalpha()] for sentence in toy_sentences(20, seed=1)]
    together = encoder(sentences, [0] * len(sentences))[0]
    encoder.packs = False
    alone = torch.cat([encoder([words], [0])[0] for words in sentences])
    torch.testing.assert_close(together, alone, atol=1e-3, rtol=1e-3)


@pytest.mark.skipif(not can_use_int8(torch.device("cpu")), reason="this processor lacks the instructions")
@torch.no_grad()
def test_integer_layers_are_close_whatever_the_other_rows_and_survive_pickling():
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Linear(512, 640), torch.nn.Linear(640, 4))
    rows = torch.randn(2, 3, 512) * torch.tensor([0.0, 1.0, 1000.0])[:, None]
    exact = model(rows)
    use_int8(model)
    assert [type(layer) for layer in model] == [Int8Linear, torch.nn.Linear]
    assert ((model(rows) - exact).norm(dim=-1) < 0.05 * exact.norm(dim=-1)).all()
    assert torch.equal(pickle.loads(pickle.dumps(model))[0](rows[:1, 1:2]), model[0](rows)[:1, 1:2])
