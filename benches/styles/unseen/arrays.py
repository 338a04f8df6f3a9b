import sys

import numpy

n = int(sys.stdin.readline())
apples = numpy.zeros((n, n), dtype=bool)
for _ in range(int(sys.stdin.readline())):
    row, column = map(int, sys.stdin.readline().split())
    apples[row - 1][column - 1] = True
turns = numpy.zeros(10201, dtype=int)
for _ in range(int(sys.stdin.readline())):
    second, letter = sys.stdin.readline().split()
    turns[int(second)] = 1 if letter == "D" else -1
entered = numpy.full((n, n), -200)
entered[0][0] = 0
row = column = way = second = 0
length = 1
while True:
    second += 1
    row, column = row + (0, 1, 0, -1)[way], column + (1, 0, -1, 0)[way]
    if not (0 <= row < n and 0 <= column < n) or second - entered[row][column] <= length:
        break
    entered[row][column] = second
    if apples[row][column]:
        apples[row][column] = False
        length += 1
    way = (way + turns[second]) % 4
print(second)
