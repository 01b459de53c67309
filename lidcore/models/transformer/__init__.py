"""Tagging with a pretrained encoder: subwords are aligned to words, and each word's first subword is labelled."""
