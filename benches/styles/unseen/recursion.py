import sys
from collections import deque

sys.setrecursionlimit(20000)
input = lambda: sys.stdin.readline().rstrip()


def dfs(r, c, way, clock):
    if not (1 <= r <= n and 1 <= c <= n) or (r, c) in body:
        print(clock)
        exit(0)
    body.append((r, c))
    if (r, c) in apples:
        apples.remove((r, c))
    else:
        body.popleft()
    if orders and orders[0][0] == clock:
        way = (way + (1 if orders.popleft()[1] == "D" else -1)) % 4
    dfs(r + (0, 1, 0, -1)[way], c + (1, 0, -1, 0)[way], way, clock + 1)


n = int(input())
apples = [tuple(map(int, input().split())) for _ in range(int(input()))]
orders = deque((int(x), c) for x, c in (input().split() for _ in range(int(input()))))
body = deque([(1, 1)])
dfs(1, 2, 0, 1)
