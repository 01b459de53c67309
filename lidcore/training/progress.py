"""How training reports. This base class says nothing; the command shows bars and messages."""


class Progress:
    def note(self, message: str) -> None:
        """Something that the user should know."""

    def start(self, title: str, done: int, steps: int) -> None:
        """An epoch begins."""

    def advance(self) -> None:
        """A step is done."""

    def finish(self, summary: str) -> None:
        """The epoch is over."""
