import sys
from collections import deque


class Snake:
    WAYS = [(0, 1), (1, 0), (0, -1), (-1, 0)]

    def __init__(self, size, apples):
        self.size = size
        self.apples = set(apples)
        self.body = deque([(1, 1)])
        self.way = 0

    def turn(self, letter):
        self.way = (self.way + (1 if letter == "D" else 3)) % 4

    def move(self):
        row, column = self.body[0]
        head = row + self.WAYS[self.way][0], column + self.WAYS[self.way][1]
        if not all(1 <= part <= self.size for part in head) or head in self.body:
            return False
        self.body.appendleft(head)
        if head in self.apples:
            self.apples.discard(head)
        else:
            self.body.pop()
        return True


def main():
    read = sys.stdin.readline
    size = int(read())
    snake = Snake(size, [tuple(map(int, read().split())) for _ in range(int(read()))])
    turns = dict(read().split() for _ in range(int(read())))
    clock = 1
    while snake.move():
        if str(clock) in turns:
            snake.turn(turns[str(clock)])
        clock += 1
    print(clock)


if __name__ == "__main__":
    main()
