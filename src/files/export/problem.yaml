name: Snake
uuid: UUID
source: snake-oracle, after Baekjoon problem 3190
validation: default
limits:
  memory: 128
