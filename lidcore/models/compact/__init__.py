"""The compact model: hashed character n-grams and one context layer, in numpy."""
