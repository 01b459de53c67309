"""From tagged text to a checked corpus: selecting, reviewing, agreement and merging."""
