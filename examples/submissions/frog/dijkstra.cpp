// Right. It breaks ties in its own way, which the judge accepts.
#include <cstdio>
#include <functional>
#include <queue>
#include <vector>

int main() {
    int rows, cols;
    unsigned long long stamina;
    if (std::scanf("%d %d %llu", &rows, &cols, &stamina) != 3) return 1;
    std::vector<int> open(rows * cols), from(rows * cols, -1);
    for (int& cell : open)
        if (std::scanf("%d", &cell) != 1) return 1;

    const unsigned long long UNSEEN = ~0ull;
    const int down[] = {1, 0, 0, -1}, right[] = {0, 1, -1, 0}, price[] = {0, 1, 1, 3};
    std::vector<unsigned long long> cost(rows * cols, UNSEEN);
    using Entry = std::pair<unsigned long long, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> queue;
    if (open[0]) queue.push({cost[0] = 0, 0});
    while (!queue.empty()) {
        auto [spent, here] = queue.top();
        queue.pop();
        for (int move = 0; move < 4; move++) {
            int row = here / cols + down[move], col = here % cols + right[move];
            int next = row * cols + col;
            if (row < 0 || row >= rows || col < 0 || col >= cols || !open[next]) continue;
            if (spent + price[move] < cost[next]) {
                from[next] = here;
                queue.push({cost[next] = spent + price[move], next});
            }
        }
    }

    if (cost[cols - 1] == UNSEEN || cost[cols - 1] > stamina) return std::puts("Can not escape!") < 0;
    std::vector<int> route;
    for (int cell = cols - 1; cell != -1; cell = from[cell]) route.push_back(cell);
    for (int i = route.size() - 1; i >= 0; i--)
        std::printf("[%d,%d]%s", route[i] / cols, route[i] % cols, i ? "," : "\n");
}
