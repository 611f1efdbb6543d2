// Four declared examples as a contestant would tune them: one fread, padded flat arrays and a
// plain queue. It prints exactly what the grader prints. Usage: with_state NAME < input
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <sys/stat.h>
#include <vector>

static char* in;
static int rows, cols, width;
// The border is 0.
static std::vector<char> map;

static int read_number() {
    while (*in <= ' ') in++;
    const bool is_negative = *in == '-';
    int value = 0;
    for (in += is_negative; *in >= '0'; in++) value = value * 10 + (*in - '0');
    return is_negative ? -value : value;
}

static void read_map() {
    width = cols + 2;
    map.resize((rows + 2) * width);
    for (int row = 1; row <= rows; row++) {
        while (*in <= ' ') in++;
        memcpy(&map[row * width + 1], in, cols);
        in += cols;
    }
}

static int find(char mark) {
    return static_cast<char*>(memchr(map.data(), mark, map.size())) - map.data();
}

static int break_walls() {
    rows = read_number(), cols = read_number();
    const int most = read_number();
    read_map();
    std::vector<uint16_t> seen(map.size());
    // Each entry is a cell, then the walls broken.
    std::vector<int> level{(width + 1) << 4}, next;
    seen[width + 1] = 1;
    for (int length = 1; !level.empty(); length++, level.swap(next), next.clear()) {
        for (const int entry : level) {
            const int at = entry >> 4;
            if (at == rows * width + cols) return length;
            for (const int to : {at + width, at - 1, at + 1, at - width}) {
                const int broken = (entry & 15) + (map[to] == '1');
                if (!map[to] || broken > most || seen[to] >> broken & 1) continue;
                seen[to] |= 1 << broken;
                next.push_back(to << 4 | broken);
            }
        }
    }
    return -1;
}

static int flee_fire() {
    rows = read_number(), cols = read_number();
    read_map();
    // The fires come first in the one queue, so that they win a tie.
    std::vector<int> level, next;
    for (int at = 0; at < static_cast<int>(map.size()); at++) {
        if (map[at] == 'F') level.push_back(at);
    }
    level.push_back(find('J'));
    for (int time = 1; !level.empty(); time++, level.swap(next), next.clear()) {
        for (const int at : level) {
            for (const int to : {at + width, at - 1, at + 1, at - width}) {
                if (!map[to] && map[at] == 'J') return time;
                if (map[to] != '.') continue;
                map[to] = map[at];
                next.push_back(to);
            }
        }
    }
    return -1;
}

static int ripen() {
    cols = read_number(), rows = read_number(), width = cols + 2;
    map.resize((rows + 2) * width);
    std::vector<int> level, next;
    int unripe = 0, days = -1;
    for (int row = 1; row <= rows; row++) {
        for (int at = row * width + 1; at <= row * width + cols; at++) {
            const int value = read_number();
            unripe += map[at] = value == 0;
            if (value == 1) level.push_back(at);
        }
    }
    for (; !level.empty(); days++, level.swap(next), next.clear()) {
        for (const int at : level) {
            for (const int to : {at + width, at - 1, at + 1, at - width}) {
                if (!map[to]) continue;
                map[to] = 0;
                unripe--;
                next.push_back(to);
            }
        }
    }
    return unripe ? -1 : days;
}

static int teleport() {
    rows = read_number(), cols = read_number();
    read_map();
    std::vector<int> portals[26], level{find('S')}, next;
    std::vector<char> is_closed(map.size());
    for (int at = 0; at < static_cast<int>(map.size()); at++) {
        if (map[at] >= 'a') portals[map[at] - 'a'].push_back(at);
        is_closed[at] = !map[at] || map[at] == '#' || map[at] == 'S';
    }
    const auto visit = [&](int to) {
        if (is_closed[to]) return;
        is_closed[to] = true;
        next.push_back(to);
    };
    for (int steps = 0; !level.empty(); steps++, level.swap(next), next.clear()) {
        for (const int at : level) {
            if (map[at] == 'G') return steps;
            for (const int to : {at + width, at - 1, at + 1, at - width}) visit(to);
            if (map[at] < 'a') continue;
            for (const int to : portals[map[at] - 'a']) visit(to);
            portals[map[at] - 'a'].clear();
        }
    }
    return -1;
}

int main(int count, char** words) {
    struct stat input;
    if (count != 2 || fstat(0, &input) != 0) return 1;
    std::vector<char> text(input.st_size + 1);
    if (fread(text.data(), 1, input.st_size, stdin) == 0) return 1;
    in = text.data();

    const auto is = [&](const char* name) { return strcmp(words[1], name) == 0; };
    const int answer = is("boj-14442") ? break_walls()
                       : is("boj-4179") ? flee_fire()
                       : is("boj-7576") ? ripen()
                                        : teleport();
    if (answer < 0 && is("boj-4179")) return puts("IMPOSSIBLE") < 0;
    printf("%d\n", answer);
}
