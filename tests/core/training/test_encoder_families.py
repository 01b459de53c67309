"""Encoders that are not built like BERT, and the precision that an encoder tags in."""

import pytest
import torch
import transformers

import lidcore
from lidcore.models.transformer.int8 import can_use_int8
from tiny import as_sentences, make_tokenizer, toy_sentences

SIZES = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
SENTENCES = as_sentences(toy_sentences(16, seed=1))


def saved(folder, family, tokenizer, **sizes):
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(family, **SIZES | sizes)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def test_modernbert_keeps_its_first_layer(tmp_path):
    tokenizer = make_tokenizer("wordpiece")
    special = dict.fromkeys(("pad_token_id", "bos_token_id", "eos_token_id", "cls_token_id", "sep_token_id"), 0)
    encoder = saved(tmp_path / "encoder", "modernbert", tokenizer, vocab_size=len(tokenizer), **special)
    lidcore.train(SENTENCES, tmp_path / "m", encoder=encoder, layers=1, epochs=1)
    assert len(lidcore.load(model=tmp_path / "m").encoder.model.base_model.layers) == 1
    with pytest.raises(lidcore.CslidError, match="has 2 layers"):
        lidcore.train(SENTENCES, tmp_path / "m", encoder=encoder, layers=3)


def test_an_encoder_of_characters(tmp_path):
    sizes = {"num_hash_buckets": 256, "max_position_embeddings": 256}
    encoder = saved(tmp_path / "encoder", "canine", transformers.CanineTokenizer(), **sizes)
    lidcore.train(SENTENCES, tmp_path / "m", encoder=encoder, epochs=1)
    tagger = lidcore.load(model=tmp_path / "m")
    assert [len(tagger(line).labels) for line in ("a", "kadam string !", "kadam " * 200)] == [1, 3, 200]
    with pytest.raises(lidcore.CslidError, match="no subword table"):
        lidcore.train(SENTENCES, tmp_path / "m", encoder=encoder, mlm="first")


def test_an_encoder_tags_in_float32_unless_asked(tmp_path, monkeypatch):
    tokenizer = make_tokenizer("wordpiece")
    sizes = {"hidden_size": 512, "num_hidden_layers": 1, "vocab_size": len(tokenizer)}  # int8 skips narrow layers
    lidcore.train(SENTENCES, tmp_path / "m", encoder=saved(tmp_path / "encoder", "bert", tokenizer, **sizes), epochs=1)
    inputs = tokenizer(" kadam", return_tensors="pt")
    logits = transformers.AutoModelForTokenClassification.from_pretrained(tmp_path / "m")(**inputs).logits
    exact = logits[0, 1].detach().numpy()

    def error(precision):
        monkeypatch.setenv("CSLID_PRECISION", precision)
        return abs(lidcore.load(model=tmp_path / "m")._logits([["kadam"]])[0] - exact).max()

    assert error("") < 1e-5 < error("bf16") < 0.1
    if can_use_int8(torch.device("cpu")) and not torch.cuda.is_available():
        assert 1e-5 < error("int8") < 0.1
    with pytest.raises(lidcore.CslidError, match="float32, bf16, int8"):
        error("half")
