"""Words: cutting, cleaning, numbering and holding them in arrays."""
