//! The wait for a class, which goes to building its programs.

use std::fs;
use std::time::Duration;

use crate::Result;
use crate::figures::{milliseconds, ratio};
use crate::programs::Programs;

/// In a class with so few of a language, nothing is shared.
const FEW: usize = 4;
const CPP: &str = "#include <bits/stdc++.h>
using namespace std;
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
    println!("\n| class | each builds alone | as one class | times as fast |\n|---|--:|--:|--:|");
    for (name, counts) in [
        ("60 in C++", [60, 0, 0]),
        ("60 in Java", [0, 60, 0]),
        ("20 each in C++, Java and Python", [20; 3]),
    ] {
        let few = counts.map(|count| count.min(FEW));
        let times_as_many = counts.iter().sum::<usize>() / few.iter().sum::<usize>();
        let (alone, shared) =
            (judge(programs, few)? * times_as_many as u32, judge(programs, counts)?);
        println!(
            "| {name} | {} | {} | {} |",
            milliseconds(alone),
            milliseconds(shared),
            ratio(alone, shared)
        );
    }
    Ok(())
}

/// Fails unless every program is accepted.
fn judge(programs: &Programs, counts: [usize; 3]) -> Result<Duration> {
    let class = programs.path("class");
    fs::create_dir(&class)?;
    for (count, (extension, source)) in
        counts.into_iter().zip([("cpp", CPP), ("java", JAVA), ("py", PYTHON)])
    {
        for number in 0..count {
            fs::write(class.join(format!("{number}.{extension}")), source)?;
        }
    }
    let usage = programs.run_silently(r#""$1" --root week judge --class class"#)?;
    fs::remove_dir_all(class)?;
    Ok(usage.wall)
}
