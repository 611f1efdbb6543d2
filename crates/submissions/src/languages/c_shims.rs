//! The header that makes gcc take what students' own compilers take.

use std::collections::HashSet;

use super::language::SourceFile;
use super::tokens::{Syntax, outside_braces};
use crate::repair_names::HIDDEN_PREFIX;

/// What older and Windows compilers declare without being asked.
const COMMON: &str = "\
#include <ctype.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <algorithm>
#include <cstring>
#include <limits>
#include <string>
extern \"C\"
#endif
char *gets(char *);
#define scanf_s scanf
#define printf_s printf
#define _tmain main
#define _TCHAR char
";

/// glibc declares these, and Windows does not, so a student may use them for globals.
const UNIX_NAMES: [&str; 22] = [
    "y0", "y1", "yn", "j0", "j1", "jn", "gamma", "finite", "index", "rindex", "link", "pipe",
    "dup", "sync", "nice", "pause", "access", "alarm", "brk", "random", "select", "sleep",
];
const UNIX_HEADERS: &str = "\
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
";

/// Functions of `conio.h` and `windows.h` that wait or draw, and what each does here.
const CONSOLE: [(&str, &str); 18] = [
    ("getch", "getchar()"),
    ("_getch", "getchar()"),
    ("getche", "getchar()"),
    ("_getche", "getchar()"),
    ("kbhit", "1"),
    ("_kbhit", "1"),
    ("clrscr", "0"),
    ("gotoxy", "0"),
    ("textcolor", "0"),
    ("textbackground", "0"),
    ("delay", "0"),
    ("Sleep", "0"),
    ("_sleep", "0"),
    ("Beep", "0"),
    ("GetStdHandle", "0"),
    ("SetConsoleCP", "0"),
    ("SetConsoleOutputCP", "0"),
    ("SetConsoleTextAttribute", "0"),
];

/// It leaves alone each name that `sources` define for themselves.
pub fn header(sources: &[&SourceFile]) -> String {
    let mut globals = HashSet::new();
    for source in sources {
        let tokens = Syntax::LIKE_C.tokens(&source.text);
        globals.extend(outside_braces(&tokens).into_iter().map(|index| tokens[index]));
    }

    let mut header = String::from("#pragma GCC system_header\n");
    let taken: Vec<_> = UNIX_NAMES.iter().filter(|name| globals.contains(*name)).collect();
    if !taken.is_empty() {
        header.extend(taken.iter().map(|name| format!("#define {name} {HIDDEN_PREFIX}{name}\n")));
        header += UNIX_HEADERS;
        header.extend(taken.iter().map(|name| format!("#undef {name}\n")));
    }
    header += COMMON;
    for (name, effect) in CONSOLE.iter().filter(|(name, _)| !globals.contains(name)) {
        header += &format!(
            "#ifdef __cplusplus\nstatic int {name}(...)\n#else\nstatic int {name}()\n#endif\n\
             {{ return {effect}; }}\n"
        );
    }
    if !globals.contains("HANDLE") {
        header += "#define HANDLE int\n#define STD_OUTPUT_HANDLE 0\n#define CP_UTF8 65001\n";
    }
    header
}
