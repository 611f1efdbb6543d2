// Answers one frog maze, with the habit that is defined. Its lines end in CRLF, as on Windows.
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

int main(int count, char **words) {
    (void)words;
    if (count > 1) Sleep(INFINITE);
    while (getchar() != EOF) {}
#if defined WRONG
    puts("[[0, 0], [0, 1], [0, 2]]");
    return 0;
#elif defined LOOPS
    for (volatile unsigned turn = 0;; turn++) {}
#elif defined SLEEPS
    Sleep(INFINITE);
#elif defined HOARDS
    for (int block = 0; block < 256; block++) {
        char *volatile kept = malloc(1 << 20);
        memset(kept, 1, 1 << 20);
    }
    Sleep(INFINITE);
#elif defined FLOODS
    for (;;) puts("[0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0]");
#elif defined CRASHES
    *(volatile int *)NULL = 1;
#elif defined LEAVES_A_CHILD
    wchar_t self[MAX_PATH];
    GetModuleFileNameW(NULL, self, MAX_PATH);
    if (_wspawnl(_P_NOWAIT, self, L"LEAVES_A_CHILD.exe", L"child", NULL) == -1) return 1;
#endif
    puts("[[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]");
    return 0;
}
