#include <iso646.h>
#include <stdio.h>

enum { loses_apple, keeps_tail, skips_turn, reverses_turn, misses_body, misses_wall };

static char apple[102][102], body[102][102], letter[10300];
static int rows[10300], columns[10300];

int main(void) {
    int side, count, x, y;
    char c;
    scanf("%d %d", &side, &count);
    while (count--) scanf("%d %d", &x, &y), apple[x][y] = 1;
    scanf("%d", &count);
    while (count--) scanf("%d %c", &x, &c), letter[x] = c;

    const int down[] = {0, 1, 0, -1}, across[] = {1, 0, -1, 0};
    int row = 1, column = 1, heading = 0, length = 1, turns = 0, second = 0;
    for (;;) {
        rows[second] = row, columns[second] = column, body[row][column]++;
        second++, row += down[heading], column += across[heading];
        int eats = apple[row][column], turning = letter[second] != 0, left = letter[second] == 'L';
        int fault = (CONDITION) ? EFFECT : -1;
        if (row < 1 || row > side || column < 1 || column > side) {
            second += fault == misses_wall;
            break;
        }
        if (body[row][column] && fault != misses_body) break;
        apple[row][column] = 0;
        if (eats ? fault != loses_apple : fault == keeps_tail) length++;
        else body[rows[second - length]][columns[second - length]]--;
        if (turning && fault != skips_turn) heading = (heading + (left != (fault == reverses_turn) ? 3 : 1)) % 4;
        turns += turning;
    }
    printf("%d\n", second);
    return 0;
}
