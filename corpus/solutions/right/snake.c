#include <stdio.h>

static int apple[102][102], entered[102][102];
static char turn[10001];

int main(void) {
    int n, k, l, row, column, x;
    scanf("%d %d", &n, &k);
    while (k--) {
        scanf("%d %d", &row, &column);
        apple[row][column] = 1;
    }
    scanf("%d", &l);
    while (l--) {
        scanf("%d", &x);
        scanf(" %c", &turn[x]);
    }

    /* A cell is body for as many seconds as the snake is long. */
    int length = 1, down = 0, right = 1, second = 0;
    row = column = 1;
    for (;;) {
        entered[row][column] = ++second;
        row += down;
        column += right;
        if (row < 1 || row > n || column < 1 || column > n) break;
        if (entered[row][column] && second - entered[row][column] < length) break;
        length += apple[row][column];
        apple[row][column] = 0;
        if (turn[second]) {
            int sign = turn[second] == 'D' ? 1 : -1, was_down = down;
            down = sign * right;
            right = -sign * was_down;
        }
    }
    printf("%d\n", second);
    return 0;
}
