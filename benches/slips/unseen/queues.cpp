#include <deque>
#include <iostream>
#include <queue>
using namespace std;

int N, K, L;
bool apple[101][101];
bool visited[101][101];
const int dr[] = {0, 1, 0, -1};
const int dc[] = {1, 0, -1, 0};
queue<pair<int, char>> turns;

bool inside(int r, int c) { return r >= 1 && r <= N && c >= 1 && c <= N; }

int simulate() {
    deque<pair<int, int>> snake;
    snake.push_back({1, 1});
    visited[1][1] = true;
    int d = 0, sec = 0;
    while (true) {
        sec++;
        int nr = snake.back().first + dr[d];
        int nc = snake.back().second + dc[d];
        if (!inside(nr, nc) || visited[nr][nc]) return sec;
        snake.push_back({nr, nc});
        visited[nr][nc] = true;
        if (apple[nr][nc]) {
            apple[nr][nc] = false;
        } else {
            visited[snake.front().first][snake.front().second] = false;
            snake.pop_front();
        }
        if (!turns.empty() && turns.front().first == sec) {
            d = turns.front().second == 'L' ? (d + 3) % 4 : (d + 1) % 4;
            turns.pop();
        }
    }
}

int main() {
    cin >> N >> K;
    for (int i = 0; i < K; i++) {
        int r, c;
        cin >> r >> c;
        apple[r][c] = true;
    }
    cin >> L;
    for (int i = 0; i < L; i++) {
        int x;
        char c;
        cin >> x >> c;
        turns.push({x, c});
    }
    cout << simulate() << endl;
}
