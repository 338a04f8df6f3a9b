from collections import deque


def play(n, apples, turns):
    body, covered = deque([(1, 1)]), {(1, 1)}
    down, right, second = 0, 1, 0
    while True:
        second += 1
        head = (body[-1][0] + down, body[-1][1] + right)
        if min(head) < 1 or max(head) > n or head in covered:
            return second
        body.append(head)
        covered.add(head)
        if head in apples:
            apples.remove(head)
        else:
            covered.remove(body.popleft())
        if second in turns:
            down, right = (right, -down) if turns[second] == "D" else (-right, down)


n = int(input())
apples = set(tuple(map(int, input().split())) for _ in range(int(input())))
turns = {int(x): c for x, c in (input().split() for _ in range(int(input())))}
print(play(n, apples, turns))
