// mouse and frog as a contestant would tune them: one fread, searches on padded arrays, and
// buffered output. It prints exactly what the grader prints. Usage: contest mouse|frog < input
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <queue>
#include <sys/stat.h>
#include <vector>

static char* in;
static char out[1 << 16];
static size_t used;

static long long read_number() {
    while (*in < '0') in++;
    long long value = 0;
    while (*in >= '0') value = value * 10 + (*in++ - '0');
    return value;
}

static void flush() {
    fwrite(out, 1, used, stdout);
    used = 0;
}

static inline void put(const char* text) {
    if (used > sizeof out - 64) flush();
    size_t length = strlen(text);
    memcpy(out + used, text, length);
    used += length;
}

static inline void put(unsigned value) {
    char digits[10];
    int count = 0;
    do digits[count++] = '0' + value % 10;
    while (value /= 10);
    while (count) out[used++] = digits[--count];
}

// 0 for an open cell and 5 for a wall, with a wall all round.
static std::vector<char> read_maze(int rows, int cols, char open) {
    std::vector<char> cells(size_t(rows + 2) * (cols + 2), 5);
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols; col++) {
            while (*in < '0') in++;
            cells[row * (cols + 2) + col] = *in++ == open ? 0 : 5;
        }
    return cells;
}

static void mouse() {
    int n = read_number(), width = n + 2;
    int start = read_number() * width;
    start += read_number();
    int goal = read_number() * width;
    goal += read_number();
    std::vector<char> came_by = read_maze(n, n, '0');
    if (came_by[start] || came_by[goal]) return put("No path\n");

    const int step[] = {width, -1, -width, 1};
    int* queue = (int*)malloc(sizeof(int) * n * n);
    int head = 0, tail = 0;
    queue[tail++] = start;
    came_by[start] = 5;
    while (head < tail && !came_by[goal]) {
        int here = queue[head++];
        for (int move = 0; move < 4; move++)
            if (!came_by[here + step[move]]) {
                came_by[here + step[move]] = move + 1;
                queue[tail++] = here + step[move];
            }
    }
    if (!came_by[goal]) return put("No path\n");

    int cells = 0;
    for (int here = goal; here != start; here -= step[came_by[here] - 1]) queue[cells++] = here;
    queue[cells++] = start;
    for (int i = cells - 1; i >= 0; i--) {
        put("("), put(queue[i] / width), put(","), put(queue[i] % width);
        i ? put(")->") : put(")\n");
    }
    put(cells), put("\n");
}

static void frog() {
    int rows = read_number(), cols = read_number(), width = cols + 2;
    long long stamina = read_number();
    std::vector<char> wall = read_maze(rows, cols, '1');
    int start = width + 1, goal = width + cols;
    const int step[] = {-1, -width, 1, width}, price[] = {1, 3, 1, 0}, FAR = 1 << 30;

    // From the goal, so that the route can then be picked move by move from the start.
    std::vector<int> cost(wall.size(), FAR);
    std::priority_queue<long long, std::vector<long long>, std::greater<long long>> heap;
    if (!wall[goal]) cost[goal] = 0, heap.push(goal);
    while (!heap.empty()) {
        int spent = heap.top() >> 32, here = int(heap.top());
        heap.pop();
        if (spent > cost[start] || spent > stamina) break;
        if (spent > cost[here]) continue;
        for (int move = 0; move < 4; move++) {
            int from = here - step[move];
            if (!wall[from] && spent + price[move] < cost[from]) {
                cost[from] = spent + price[move];
                heap.push((long long)cost[from] << 32 | from);
            }
        }
    }
    if (cost[start] == FAR || cost[start] > stamina) return put("Can not escape!\n");

    put("[");
    for (int here = start;;) {
        put("["), put(here / width - 1), put(", "), put(here % width - 1);
        if (here == goal) return put("]]\n");
        put("], ");
        int move = 0;
        while (cost[here + step[move]] + price[move] != cost[here]) move++;
        here += step[move];
    }
}

int main(int argc, char** argv) {
    struct stat file;
    if (argc != 2 || fstat(0, &file)) return 2;
    in = (char*)malloc(file.st_size + 1);
    in[fread(in, 1, file.st_size, stdin)] = 0;
    strcmp(argv[1], "mouse") ? frog() : mouse();
    flush();
}
