import sys
from collections import defaultdict, deque

input = sys.stdin.readline
STEP = {"E": (0, 1), "S": (1, 0), "W": (0, -1), "N": (-1, 0)}
TURN = {"D": dict(zip("ESWN", "SWNE")), "L": dict(zip("ESWN", "NESW"))}

n = int(input())
board = defaultdict(str)
for _ in range(int(input())):
    board[tuple(map(int, input().split()))] = "apple"
orders = dict(input().split() for _ in range(int(input())))
snake = deque([(1, 1)])
board[1, 1] = "snake"
way, time = "E", 0
while True:
    time += 1
    r, c = snake[0][0] + STEP[way][0], snake[0][1] + STEP[way][1]
    if not (0 < r <= n and 0 < c <= n) or board[r, c] == "snake":
        print(time)
        sys.exit()
    if board[r, c] != "apple":
        del board[snake.pop()]
    board[r, c] = "snake"
    snake.appendleft((r, c))
    if str(time) in orders:
        way = TURN[orders[str(time)]][way]
