from collections import deque

import numpy as np

n = int(input())
board = np.ones((n + 2, n + 2), dtype=int)
board[1:-1, 1:-1] = 0
for _ in range(int(input())):
    r, c = map(int, input().split())
    board[r, c] = 2
turns = dict(input().split() for _ in range(int(input())))
snake = deque([(1, 1)])
board[1, 1] = 1
dr, dc, time = 0, 1, 0
while True:
    time += 1
    head = snake[-1][0] + dr, snake[-1][1] + dc
    if board[head] == 1:
        break
    if board[head] == 0:
        board[snake.popleft()] = 0
    board[head] = 1
    snake.append(head)
    if str(time) in turns:
        dr, dc = (dc, -dr) if turns[str(time)] == "D" else (-dc, dr)
print(time)
