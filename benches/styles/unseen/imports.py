import copy, heapq, json, logging, math, random, re, sys
from collections import *
from concurrent.futures import process
from multiprocessing.connection import answer_challenge
from xmlrpc.client import boolean

input = sys.stdin.readline


def solution():
    from operator import add

    N = int(input())
    grid = [[0] * (N + 1) for _ in range(N + 1)]
    for _ in range(int(input())):
        i, j = map(int, input().split())
        grid[i][j] = 1
    info = deque(input().split() for _ in range(int(input())))
    q, move, answer = deque([(1, 1)]), (0, 1), 0
    while True:
        answer += 1
        i, j = map(add, q[-1], move)
        if min(i, j) < 1 or max(i, j) > N or (i, j) in q:
            return answer
        q.append((i, j))
        if grid[i][j]:
            grid[i][j] = 0
        else:
            q.popleft()
        if info and info[0][0] == str(answer):
            sign = 1 if info.popleft()[1] == "D" else -1
            move = sign * move[1], -sign * move[0]


print(solution())
