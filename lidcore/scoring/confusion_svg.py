"""A confusion matrix as an SVG picture."""

from __future__ import annotations

from html import escape

CELL = 54
LETTER = 7.5  # about how wide a label's letters are


def _text(x: float, y: float, content: object, anchor: str = "middle", extra: str = "") -> str:
    shown = "".join(c if c.isprintable() else "\ufffd" for c in str(content))
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" {extra}>{escape(shown)}</text>'


def confusion_svg(labels: list[str], counts: list[list[int]]) -> str:
    """Gold labels down, predicted labels across. A cell's shade is its share of its row."""
    margin = 44 + LETTER * max(map(len, labels))
    end = margin + CELL * len(labels)
    middle = (margin + end) / 2
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{end + 16:.0f}" height="{end + 16:.0f}" '
        'font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        _text(middle, 20, "predicted", extra='font-weight="bold"'),
        _text(20, middle, "gold", extra=f'font-weight="bold" transform="rotate(-90 20 {middle:.0f})"'),
    ]
    for row, (label, cells) in enumerate(zip(labels, counts, strict=True)):
        top, centre = margin + CELL * row, margin + CELL * (row + 0.5) + 4
        parts.append(_text(margin - 8, centre, label, "end"))
        turned = f'transform="rotate(-90 {centre:.0f} {margin - 8:.0f})"'
        parts.append(_text(centre, margin - 8, label, "start", turned))
        for column, count in enumerate(cells):
            left, shade = margin + CELL * column, (count / max(sum(cells), 1)) ** 0.5
            colour = "#17568f" if row == column else "#c2410c"
            parts.append(
                f'<rect x="{left:.0f}" y="{top:.0f}" width="{CELL}" height="{CELL}" '
                f'fill="{colour}" fill-opacity="{shade:.2f}" stroke="#ddd"/>'
            )
            if count:
                parts.append(
                    _text(left + CELL / 2, centre, count, extra=f'fill="{"white" if shade > 0.65 else "black"}"')
                )
    return "\n".join([*parts, "</svg>\n"])
