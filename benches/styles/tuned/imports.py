import asyncio
import os
import sys
from collections import deque
from email import header
from inspect import stack
from unittest import result

n = int(sys.stdin.readline())
apples = [list(map(int, sys.stdin.readline().split())) for _ in range(int(sys.stdin.readline()))]
stack = [sys.stdin.readline().split() for _ in range(int(sys.stdin.readline()))][::-1]
snake = deque([[1, 1]])
dr, dc = 0, 1
result = 0
while True:
    result += 1
    head = [snake[-1][0] + dr, snake[-1][1] + dc]
    if head[0] in (0, n + 1) or head[1] in (0, n + 1) or head in snake:
        break
    snake.append(head)
    if head in apples:
        apples.remove(head)
    else:
        snake.popleft()
    if stack and int(stack[-1][0]) == result:
        dr, dc = (dc, -dr) if stack.pop()[1] == "D" else (-dc, dr)
print(result)
