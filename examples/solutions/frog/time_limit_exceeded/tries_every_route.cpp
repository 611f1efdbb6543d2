// Backtracks over every affordable route, with nothing to cut the search short.
#include <iostream>
#include <vector>
using namespace std;
int n, m, p, g[10][10], most = -1;
vector<int> path, answer;
void go(int r, int c, int left) {
    if (r < 0 || c < 0 || r >= n || c >= m || !g[r][c] || left < 0) return;
    g[r][c] = 0;
    path.push_back(r * m + c);
    if (r == 0 && c == m - 1) {
        if (left > most) most = left, answer = path;
    } else {
        go(r, c + 1, left - 1), go(r - 1, c, left - 3), go(r + 1, c, left), go(r, c - 1, left - 1);
    }
    path.pop_back();
    g[r][c] = 1;
}
int main() {
    cin >> n >> m >> p;
    for (int i = 0; i < n * m; i++) cin >> g[i / m][i % m];
    go(0, 0, p);
    if (answer.empty()) return cout << "Can not escape!\n", 0;
    for (size_t i = 0; i < answer.size(); i++)
        cout << (i ? ", [" : "[[") << answer[i] / m << ", " << answer[i] % m << "]";
    cout << "]\n";
}
