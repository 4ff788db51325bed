"""Repeats measurements in fresh processes, and reduces each to a figure with its noise."""

import math
import statistics
from dataclasses import dataclass

from tools import Failure, NoFigure


def rounded(value):
    digits = 0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2
    return f"{round(value, digits) + 0.0:,.{digits}f}"


@dataclass(frozen=True)
class Figure:
    """A value and its noise, or the reason why there is none."""

    value: float = math.nan
    noise: float = 0.0
    bare: float = math.nan
    wrapped: tuple = ()
    absent: str = ""

    def __str__(self):
        return self.absent or f"{rounded(self.value)} ±{rounded(self.noise)}"

    def __sub__(self, other):
        return Figure(self.value - other.value, math.hypot(self.noise, other.noise), self.bare,
                      self.wrapped, self.absent or other.absent)

    def scaled(self, factor):
        return Figure(self.value * factor, self.noise * factor, absent=self.absent)


def spread(values):
    """Returns the median, and half the interquartile range."""
    low, middle, high = (statistics.quantiles(values, method="inclusive") if len(values) > 1
                         else values * 3)
    return middle, (high - low) / 2


def reduce(job, results):
    values = [result["value"] for result in results]
    middle, noise = spread(values)
    if job.name in ("papi-read", "papi-restart"):  # unpaired: see best_batch in operations.c
        return Figure(min(values), middle - min(values))
    return Figure(middle, noise,
                  statistics.median(result.get("bare", math.nan) for result in results),
                  tuple(results[0].get("wrapped", ())))


class Meter:
    """Measures each (tool, job) once, however many rows quote it."""

    def __init__(self, milliseconds):
        self.milliseconds = milliseconds
        self.figures = {}
        self.failures = []

    def measure(self, wanted, repeats):
        """The processes take turns, so that a slow spell of the machine falls on all alike."""
        results = {key: [] for key in wanted if key not in self.figures}
        for _ in range(repeats):
            for tool, job in list(results):
                try:
                    results[tool, job].append(tool.run(job, self.milliseconds))
                except NoFigure as reason:
                    del results[tool, job]
                    self.figures[tool, job] = Figure(absent=str(reason))
                    if isinstance(reason, Failure):
                        self.failures.append(reason.report)
        self.figures.update({key: reduce(key[1], runs) for key, runs in results.items()})
        return [self.figures[key] for key in wanted]
