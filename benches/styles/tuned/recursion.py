import sys

sys.setrecursionlimit(10**6)
dy, dx = [0, 1, 0, -1], [1, 0, -1, 0]


def go(y, x, d, t):
    y, x = y + dy[d], x + dx[d]
    if y < 0 or x < 0 or y >= N or x >= N or board[y][x] == 2:
        return t
    if board[y][x] == 0:
        ty, tx = snake.pop(0)
        board[ty][tx] = 0
    board[y][x] = 2
    snake.append((y, x))
    return go(y, x, (d + turn.get(t, 0)) % 4, t + 1)


N = int(input())
board = [[0] * N for _ in range(N)]
for _ in range(int(input())):
    a, b = map(int, input().split())
    board[a - 1][b - 1] = 1
turn = {}
for _ in range(int(input())):
    X, C = input().split()
    turn[int(X)] = 1 if C == "D" else -1
snake = [(0, 0)]
board[0][0] = 2
print(go(0, 0, 0, 1))
