#!/usr/bin/env python3
"""Accepts canonical input with status 42, and rejects anything else with 43."""

import re
import sys

NUMBER = "(0|[1-9][0-9]{0,4})"
SIDES, APPLE_COUNTS, TURN_COUNTS = range(2, 101), range(101), range(1, 101)


def require(holds: bool, cause: str) -> None:
    if not holds:
        raise ValueError(cause)


def fields(lines: "list[str]", pattern: str) -> "list[int]":
    match = re.fullmatch(pattern + "\n", lines.pop(0) if lines else "")
    if match is None:
        raise ValueError(f"expected a line that matches {pattern}")
    return [int(field) for field in match.groups()]


def validate(lines: "list[str]") -> None:
    [side] = fields(lines, NUMBER)
    require(side in SIDES, "N is out of range")

    [apple_count] = fields(lines, NUMBER)
    require(apple_count in APPLE_COUNTS, "K is out of range")
    taken = {(1, 1)}
    for _ in range(apple_count):
        row, column = fields(lines, f"{NUMBER} {NUMBER}")
        require(1 <= row <= side and 1 <= column <= side, "an apple is off the board")
        require((row, column) not in taken, "an apple is on the start or on another")
        taken.add((row, column))

    [turn_count] = fields(lines, NUMBER)
    require(turn_count in TURN_COUNTS, "L is out of range")
    previous = 0
    for _ in range(turn_count):
        [second] = fields(lines, f"{NUMBER} [LD]")
        require(previous < second <= 10_000, "X is out of range or out of order")
        previous = second
    require(not lines, "something follows the last turn")


try:
    validate(sys.stdin.buffer.read().decode("ascii").splitlines(keepends=True))
except ValueError as error:
    print(error, file=sys.stderr)
    sys.exit(43)
sys.exit(42)
