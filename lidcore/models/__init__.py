"""The kinds of model, and the folder that each is saved in."""
