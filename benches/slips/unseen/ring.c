#include <stdio.h>

#define SIZE 105

int map[SIZE][SIZE];
int qy[10200], qx[10200], front, rear;
int when[101];
char way[101];
int dy[4] = {-1, 0, 1, 0};
int dx[4] = {0, 1, 0, -1};

int main(void) {
    int n, k, m, i, y, x;
    scanf("%d %d", &n, &k);
    for (i = 0; i < k; i++) {
        scanf("%d %d", &y, &x);
        map[y][x] = 1;
    }
    scanf("%d", &m);
    for (i = 0; i < m; i++) scanf("%d %c", &when[i], &way[i]);

    int dir = 1, next = 0, t = 0;
    y = 1;
    x = 1;
    map[1][1] = 2;
    qy[rear] = y;
    qx[rear] = x;
    rear++;
    while (1) {
        t++;
        y += dy[dir];
        x += dx[dir];
        if (y < 1 || y > n || x < 1 || x > n) break;
        if (map[y][x] == 2) break;
        if (map[y][x] != 1) {
            map[qy[front]][qx[front]] = 0;
            front++;
        }
        map[y][x] = 2;
        qy[rear] = y;
        qx[rear] = x;
        rear++;
        if (next < m && when[next] == t) {
            if (way[next] == 'D') dir = (dir + 1) % 4;
            else dir = (dir + 3) % 4;
            next++;
        }
    }
    printf("%d\n", t);
    return 0;
}
