"""Tagging with a pretrained encoder. In the order that a sentence meets them:

alignment      words to subwords, in windows that fit the encoder
packing        windows to the rows of a batch
encoder        the model: an encoder and its head, from words to logits
first_subword  a word takes its first subword's logits
tagger         logits to labels
"""
