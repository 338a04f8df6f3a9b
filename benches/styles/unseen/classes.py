from dataclasses import dataclass, field
from enum import Enum
from typing import List


class Tile(Enum):
    EMPTY, APPLE, SNAKE = range(3)


@dataclass
class Point:
    y: int
    x: int


@dataclass
class Game:
    tiles: List[List[Tile]]
    snake: List[Point] = field(default_factory=lambda: [Point(0, 0)])
    dy: int = 0
    dx: int = 1

    def step(self) -> bool:
        head = Point(self.snake[-1].y + self.dy, self.snake[-1].x + self.dx)
        if not 0 <= min(head.y, head.x) <= max(head.y, head.x) < len(self.tiles):
            return False
        tile = self.tiles[head.y][head.x]
        if tile is Tile.EMPTY:
            tail = self.snake.pop(0)
            self.tiles[tail.y][tail.x] = Tile.EMPTY
        self.snake.append(head)
        self.tiles[head.y][head.x] = Tile.SNAKE
        return tile is not Tile.SNAKE


n = int(input())
game = Game([[Tile.EMPTY] * n for _ in range(n)])
game.tiles[0][0] = Tile.SNAKE
for _ in range(int(input())):
    y, x = map(int, input().split())
    game.tiles[y - 1][x - 1] = Tile.APPLE
orders = {int(x): c for x, c in (input().split() for _ in range(int(input())))}
seconds = 1
while game.step():
    if orders.get(seconds) == "D":
        game.dy, game.dx = game.dx, -game.dy
    elif orders.get(seconds) == "L":
        game.dy, game.dx = -game.dx, game.dy
    seconds += 1
print(seconds)
