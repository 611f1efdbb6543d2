//! The wait for a class, which goes to building its programs.

use std::fs;

use crate::Result;
use crate::figures::{milliseconds, ratio};
use crate::programs::Programs;

const LIBRARY: &str = "#include <bits/stdc++.h>\n";
/// Anything before the library keeps it from being shared.
const OWN_OPENING: &str = "#include <cstddef>\n";
const CPP: &str = "using namespace std;
int main() { int n; cin >> n; vector<int> all(n); for (int &it : all) cin >> it;
  cout << set<int>(all.begin(), all.end()).size() << endl; }\n";
const JAVA: &str = "import java.util.*;
public class Main { public static void main(String[] words) { Scanner in = new Scanner(System.in);
  Set<Integer> all = new HashSet<>(); for (int n = in.nextInt(); n > 0; n--) all.add(in.nextInt());
  System.out.println(all.size()); } }\n";
const PYTHON: &str = "input()\nprint(len(set(input().split())))\n";

pub fn run(programs: &Programs) -> Result<()> {
    fs::create_dir_all(programs.path("week/problems"))?;
    for number in 0..5 {
        let case = format!("variant = 'text'\ninput = \"3\\n7 {number} 7\"\nanswer = 2");
        fs::write(programs.path(&format!("week/problems/{number}.toml")), case)?;
    }
    println!("\n| class | each builds alone | header shared | times as fast |\n|---|--:|--:|--:|");
    for (name, [cpp, java, python]) in
        [("60 in C++", [60, 0, 0]), ("10 each in C++, Java and Python", [10; 3])]
    {
        let mut times = Vec::new();
        for opening in [OWN_OPENING, ""] {
            let class = programs.path("class");
            fs::create_dir(&class)?;
            let source = format!("{opening}{LIBRARY}{CPP}");
            for (count, extension, source) in
                [(cpp, "cpp", &*source), (java, "java", JAVA), (python, "py", PYTHON)]
            {
                for number in 0..count {
                    fs::write(class.join(format!("{number}.{extension}")), source)?;
                }
            }
            // Its status says that every program is accepted.
            times.push(programs.run_silently(r#""$1" --root week judge --class class"#)?.wall);
            fs::remove_dir_all(class)?;
        }
        let [alone, shared] = [times[0], times[1]];
        println!(
            "| {name} | {} | {} | {} |",
            milliseconds(alone),
            milliseconds(shared),
            ratio(alone, shared)
        );
    }
    Ok(())
}
