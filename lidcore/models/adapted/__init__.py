"""Any tagger, frozen, with a correction learnt from a few labelled lines and applied only to lines like them."""
