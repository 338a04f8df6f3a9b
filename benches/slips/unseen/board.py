import sys
from collections import deque

input = sys.stdin.readline
N = int(input())
K = int(input())
graph = [[0] * N for _ in range(N)]
for _ in range(K):
    a, b = map(int, input().split())
    graph[a - 1][b - 1] = 1
L = int(input())
orders = deque()
for _ in range(L):
    t, c = input().split()
    orders.append((int(t), c))

dx = [0, 1, 0, -1]
dy = [1, 0, -1, 0]


def rotate(d, c):
    if c == "L":
        return (d - 1) % 4
    return (d + 1) % 4


def play():
    x, y, d, time = 0, 0, 0, 0
    snake = deque([(x, y)])
    graph[x][y] = 2
    while True:
        time += 1
        nx = x + dx[d]
        ny = y + dy[d]
        if nx < 0 or nx >= N or ny < 0 or ny >= N or graph[nx][ny] == 2:
            return time
        if graph[nx][ny] == 0:
            tx, ty = snake.popleft()
            graph[tx][ty] = 0
        graph[nx][ny] = 2
        snake.append((nx, ny))
        x, y = nx, ny
        if orders and orders[0][0] == time:
            d = rotate(d, orders[0][1])
            orders.popleft()


print(play())
