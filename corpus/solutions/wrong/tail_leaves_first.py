from collections import deque

n = int(input())
apples = {tuple(map(int, input().split())) for _ in range(int(input()))}
turns = {}
for _ in range(int(input())):
    x, letter = input().split()
    turns[int(x)] = letter

body = deque([(1, 1)])
covered = {(1, 1)}
down, right = 0, 1
second = 0
while True:
    second += 1
    head = (body[-1][0] + down, body[-1][1] + right)
    if not (1 <= head[0] <= n and 1 <= head[1] <= n):
        break
    if head in apples:
        apples.remove(head)
    else:
        covered.discard(body.popleft())
    if head in covered:
        break
    body.append(head)
    covered.add(head)
    if second in turns:
        down, right = (right, -down) if turns[second] == "D" else (-right, down)
print(second)
