//! `misbehave HOW [FILE]`: a program that strains the runner. Its right answer is "Can not
//! escape!".

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, hint, io, process, thread};

/// This program, to misbehave in another way as a child.
fn again(how: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg(how).args(env::args().skip(2));
    command
}

fn answer() {
    println!("Can not escape!");
}

fn sleep() {
    thread::sleep(Duration::from_secs(600));
}

/// Adds a process id to FILE.
fn note(pid: u32) {
    if let Some(file) = env::args().nth(2) {
        let mut file = fs::File::options().append(true).create(true).open(file).unwrap();
        file.write_all(format!("{pid}\n").as_bytes()).unwrap();
    }
}

fn main() {
    io::stdin().lines().next();
    match env::args().nth(1).unwrap().as_str() {
        "answer" => answer(),
        "sleep" => sleep(),
        "spin" => loop {
            hint::black_box(());
        },
        "spin-in-child" => drop(again("spin").status()),
        "flood" => while io::stdout().write_all(&[b'x'; 4096]).is_ok() {},
        "flood-stderr" => {
            // Padded beforehand, since stderr would take each space in a call of its own.
            let line = format!("{:4000}", "noise");
            for _ in 0..10_000 {
                eprintln!("{line}");
            }
            answer();
        }
        "hold-40" => {
            let _held = hint::black_box(vec![1_u8; 40 << 20]);
            sleep();
        }
        "touch-40" => {
            hint::black_box(vec![1_u8; 40 << 20]);
            answer();
        }
        // Each is within a limit of 64 MiB; together they are not.
        "hog-in-children" => {
            let _children = [again("hold-40").spawn(), again("hold-40").process_group(0).spawn()];
            sleep();
        }
        "crash" => {
            answer();
            eprintln!("last words");
            process::abort();
        }
        "exit-3" => process::exit(3),
        "close-pipes-and-sleep" => {
            let _ = Command::new("sh").args(["-c", "exec sleep 600 >&- 2>&-"]).exec();
        }
        "leave-children" | "leave-children-and-sleep" => {
            note(again("sleep").spawn().unwrap().id());
            if cfg!(target_os = "linux") {
                note(again("sleep").process_group(0).spawn().unwrap().id());
            }
            note(process::id());
            answer();
            if env::args().nth(1).unwrap().ends_with("sleep") {
                sleep();
            }
        }
        "binary" => io::stdout().write_all(b"\0\0\xff\xfe\x1b[2J").unwrap(),
        "litter" => {
            assert_eq!(fs::read_dir(".").unwrap().count(), 0);
            assert!(env::var_os("TEACHERS_SECRET").is_none());
            fs::create_dir_all("a/b").unwrap();
            Command::new("chmod").args(["0", "a"]).status().unwrap();
            answer();
        }
        other => panic!("unknown: {other}"),
    }
}
