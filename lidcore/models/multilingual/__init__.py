"""The many-language model: word scores, a line's languages, and switching between them."""
