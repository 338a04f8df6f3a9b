from collections import deque

side = int(input())
apples = {tuple(map(int, input().split())) for _ in range(int(input()))}
letters = {}
for _ in range(int(input())):
    x, letter = input().split()
    letters[int(x)] = letter

body = deque()
row, column, heading, turns, second = 1, 1, 0, 0, 0
while True:
    body.append((row, column))
    second += 1
    row += (0, 1, 0, -1)[heading]
    column += (1, 0, -1, 0)[heading]
    length, eats = len(body), (row, column) in apples
    turning, left = second in letters, letters.get(second) == "L"
    fault = "EFFECT" if CONDITION else None
    if not (1 <= row <= side and 1 <= column <= side):
        second += fault == "misses_wall"
        break
    if (row, column) in body and fault != "misses_body":
        break
    apples.discard((row, column))
    grows = fault != "loses_apple" if eats else fault == "keeps_tail"
    if not grows:
        body.popleft()
    if turning and fault != "skips_turn":
        heading = (heading + (3 if left != (fault == "reverses_turn") else 1)) % 4
    turns += turning
print(second)
