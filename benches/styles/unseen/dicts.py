from collections import OrderedDict
from itertools import count
from sys import stdin, stdout

lines = stdin.read().splitlines()
N, K = int(lines[0]), int(lines[1])
apple = {tuple(int(v) for v in line.split()): True for line in lines[2 : 2 + K]}
change = {int(line.split()[0]): line.split()[1] for line in lines[3 + K :]}
delta = {0: (0, 1), 1: (1, 0), 2: (0, -1), 3: (-1, 0)}
body = OrderedDict({(1, 1): None})
x = y = 1
d = 0
for t in count(1):
    x, y = x + delta[d][0], y + delta[d][1]
    if x < 1 or y < 1 or x > N or y > N or (x, y) in body:
        stdout.write(f"{t}\n")
        break
    body[x, y] = None
    if not apple.pop((x, y), False):
        body.popitem(last=False)
    d = (d + {"D": 1, "L": -1}.get(change.get(t), 0)) % 4
