"""Synthetic text: code-switching and transliteration."""
