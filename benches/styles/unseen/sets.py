import sys


def read():
    words = iter(sys.stdin.read().split())
    size = int(next(words))
    food = {(int(next(words)), int(next(words))) for _ in range(int(next(words)))}
    plan = {int(next(words)): next(words) for _ in range(int(next(words)))}
    return size, food, plan


def solve():
    size, food, plan = read()
    trail, taken = [(1, 1)], set([(1, 1)])
    way, tail = 1j, 0
    while True:
        y, x = trail[-1][0] + int(way.real), trail[-1][1] + int(way.imag)
        if (y, x) in taken or not (0 < y <= size and 0 < x <= size):
            return len(trail)
        trail.append((y, x))
        taken |= {(y, x)}
        if food and (y, x) in food:
            food -= {(y, x)}
        else:
            taken.remove(trail[tail])
            tail += 1
        way *= {"L": 1j, "D": -1j, None: 1}[plan.get(len(trail) - 1)]


print(solve())
