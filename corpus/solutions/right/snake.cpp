#include <algorithm>
#include <deque>
#include <iostream>
#include <map>
#include <set>
using namespace std;

int second;

int main() {
    int n, k, l;
    cin >> n >> k;
    set<pair<int, int>> apples;
    for (int row, column; k-- && cin >> row >> column;) apples.insert({row, column});
    cin >> l;
    map<int, char> turns;
    for (int x; l-- && cin >> x;) cin >> turns[x];

    deque<pair<int, int>> body{{1, 1}};
    pair<int, int> step{0, 1};
    while (++second) {
        auto [row, column] = body.front();
        auto [down, right] = step;
        pair<int, int> head{row += down, column += right};
        if (min(row, column) < 1 || max(row, column) > n) break;
        if (count(body.begin(), body.end(), head)) break;
        body.push_front(head);
        if (!apples.erase(head)) body.pop_back();
        if (turns.count(second)) step = turns[second] == 'D' ? pair{right, -down} : pair{-right, down};
    }
    cout << second << '\n';
}
