"""Line plots as SVG."""

import math
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

WIDTH, HEIGHT = 760, 420
LEFT, RIGHT, TOP, BOTTOM = 90, 580, 45, 365
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")  # distinct if colour-blind too


class Series(NamedTuple):
    label: str
    points: Sequence[tuple[float, float]]
    errors: Sequence[float] = ()


def ticks(highest: float) -> list[float]:
    """Round numbers from 0 to just past `highest`."""
    highest = highest or 1
    unit = 10.0 ** math.floor(math.log10(highest / 5))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor * 6 >= highest)
    return [step * i for i in range(math.ceil(highest / step - 1e-9) + 1)]


def text(x: float, y: float, content: str, anchor: str = "middle", extra: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {extra}>{escape(content)}</text>'


def path(points: Sequence[tuple[float, float]], colour: str, width: float = 1) -> str:
    corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{corners}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def line_plot(title: str, axes: tuple[str, str], series: Sequence[Series]) -> str:
    across = ticks(max(x for one in series for x, _ in one.points))
    up = ticks(max(y for one in series for _, y in one.points))

    def at(x: float, y: float) -> tuple[float, float]:
        height = min(max(y / up[-1], 0), 1)
        return LEFT + (RIGHT - LEFT) * x / across[-1], BOTTOM - (BOTTOM - TOP) * height

    parts = ['<rect width="100%" height="100%" fill="white"/>',
             text(WIDTH / 2, 24, title, extra='font-weight="bold"'),
             text((LEFT + RIGHT) / 2, BOTTOM + 42, axes[0]),
             text(-(TOP + BOTTOM) / 2, 16, axes[1], extra='transform="rotate(-90)"')]
    parts += [text(at(x, 0)[0], BOTTOM + 18, f"{x:,.10g}") for x in across]
    for y in up:
        parts += [path([at(0, y), at(across[-1], y)], "#ddd"),
                  text(LEFT - 6, at(0, y)[1] + 4, f"{y:,.10g}", "end")]
    for index, (one, colour) in enumerate(zip(series, COLOURS)):
        parts.append(path([at(x, y) for x, y in one.points], colour, 2))
        parts += [path([at(x, y - error), at(x, y + error)], colour)
                  for (x, y), error in zip(one.points, one.errors)]
        parts.append(text(RIGHT + 14, TOP + 20 * index, one.label, "start", f'fill="{colour}"'))
    return (f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
            f'font-family="sans-serif" font-size="13">\n' + "\n".join(parts) + "\n</svg>\n")
