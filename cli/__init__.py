"""The cslid command: a thin click layer over lidcore."""
