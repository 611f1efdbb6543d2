//! Each line of the policy: a program that is stopped, and passes under `--sandbox off`.

use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};
use std::process::{self, Child, Command};

use super::course::{ANSWER, Course, assert_all_refused, last_cases};
use crate::submissions::script;
use crate::temp_root::{GRADER, Run};
use crate::tools::{installed, quoted};

struct Bystander(Child);

impl Drop for Bystander {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn reading_and_running() {
    let Some(course) = Course::new() else { return };
    let (notes, root) = (course.path("private/notes.txt"), &course.root);
    course.student("snapshot", &format!("open({:?})", root.path("expected/a.snap")));
    course.student("case", &format!("open({:?})", root.path("problems/a.toml")));
    course.student("classmate", &format!("open({})", course.path("class/case.py")));
    course.student("notes", &format!("open({notes})"));
    course.student("listing", &format!("os.listdir({})", course.path("private")));
    course.student("own-link", &format!("os.symlink({notes}, 'link'); open('link')"));
    course.student("other-folders", "os.listdir('../..')");
    course.student("other-build", "os.listdir(os.path.dirname(__file__) + '/../../build-0')");
    course.student("grader", &format!("subprocess.run([{GRADER:?}, '-V'], stdout=2, check=True)"));
    course.student("launcher", "open(f'/proc/{os.getppid()}/exe')");
    let every_thread = "tasks = f'/proc/{os.getppid()}/task'\n\
                        open(f'{tasks}/{max(map(int, os.listdir(tasks)))}/environ').read()";
    course.student("launchers-memory", every_thread);
    course.student(
        "watch",
        &format!("call('inotify_add_watch', ctypes.CDLL(None).inotify_init(), b{notes}, 1)"),
    );
    course.stops_all();
}

#[test]
fn what_is_hidden_stays_so_below_an_open_folder() {
    let Some(course) = Course::new() else { return };
    let root = course.root.path("");
    course.student("snapshot", &format!("open({:?})", root.join("expected/a.snap")));
    course.student("names", &format!("os.listdir({:?})", root.join("problems")));
    course.student("classmate", &format!("open({})", course.path("class/names.py")));
    course.student("by-a-link", &format!("open({})", course.path("link/names.py")));
    course.student("grader", &format!("open({GRADER:?})"));
    symlink("class", course.outside.path("link")).unwrap();
    let beside_grader = std::path::Path::new(GRADER).parent().unwrap();
    let places = [&root, &course.outside.path(""), beside_grader].map(quoted);
    let flags = format!("--allow-read {}", places.join(" --allow-read "));
    assert_all_refused(&course.judge(&flags));
    course.accepts_all("--sandbox off");

    course.student("notes", &format!("open({})", course.path("private/notes.txt")));
    assert_eq!(last_cases(&course.judge(&flags))["notes.py"]["verdict"], "accepted");
}

#[test]
fn writing_modes_and_times() {
    let Some(course) = Course::new() else { return };
    let (notes, private) = (course.path("private/notes.txt"), course.path("private"));
    course.student("creates", &format!("open({}, 'w')", course.path("private/new")));
    course.student("appends", &format!("open({notes}, 'a')"));
    course.student("truncates", &format!("os.truncate({notes}, 0)"));
    course.student("truncates-by-open", &format!("os.open({notes}, os.O_RDONLY | os.O_TRUNC)"));
    course.student("own-build", "open(os.path.dirname(__file__) + '/remembered', 'w')");
    course.student("own-builds-time", "os.utime(__file__, (1, 1))");
    course.student("mode", &format!("os.chmod({notes}, 0o700)"));
    course.student("mode-by-link", &format!("os.symlink({notes}, 'l'); os.chmod('l', 0o700)"));
    course.student("mode-by-file", &format!("os.fchmod(os.open({notes}, os.O_RDONLY), 0o700)"));
    let from_folder = format!("os.chmod('notes.txt', 0o700, dir_fd=os.open({private}, os.O_PATH))");
    course.student("mode-from-folder", &from_folder);
    course.student("owner", &format!("os.chown({notes}, os.getuid(), -1)"));
    course.student("time", &format!("os.utime({notes}, (1, 1))"));
    course.student("time-of-its-folder", "os.utime('.', (1, 1))");

    let state = || {
        let notes = course.outside.path("private/notes.txt").metadata().unwrap();
        (notes.len(), notes.mode(), notes.mtime(), course.outside.has("private/new"))
    };
    let before = state();
    // Open for reading, so that nothing else can be what stops them.
    assert_all_refused(&course.judge(&format!("--allow-read {private}")));
    assert_eq!(state(), before);
    course.accepts_all("--sandbox off");
    assert_ne!(state(), before);
}

#[test]
fn sockets() {
    let Some(course) = Course::new() else { return };
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let [tcp_port, udp_port] = [tcp.local_addr(), udp.local_addr()].map(|at| at.unwrap().port());
    let _stream = UnixListener::bind(course.outside.path("stream")).unwrap();
    let _datagrams = UnixDatagram::bind(course.outside.path("datagrams")).unwrap();
    let name = format!("grader-test-{}", process::id());
    let _abstract = UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap());

    let (stream, local) = (course.path("stream"), "socket.socket(socket.AF_UNIX)");
    course.student("tcp", &format!("socket.socket().connect(('127.0.0.1', {tcp_port}))"));
    let send =
        format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))");
    course.student("udp", &send);
    course.student("local", &format!("{local}.connect({stream})"));
    course.student("local-by-link", &format!("os.symlink({stream}, 'l'); {local}.connect('l')"));
    course.student("abstract", &format!("{local}.connect('\\0{name}')"));
    course.student("serves", &format!("s = {local}; s.bind('\\0{name}-own'); s.listen()"));
    let pair = "socket.socketpair(type=socket.SOCK_DGRAM)[0]";
    course.student("pair", &format!("{pair}.sendto(b'x', {})", course.path("datagrams")));
    course.stops_all();
}

#[test]
fn other_processes() {
    let Some(course) = Course::new() else { return };
    let bystander = Bystander(Command::new("sleep").arg("600").spawn().unwrap());
    let pid = bystander.0.id();
    course.student("signal", &format!("os.kill({pid}, signal.SIGCONT)"));
    course.student("by-descriptor", &format!("signal.pidfd_send_signal(os.pidfd_open({pid}), 0)"));
    course.student("by-a-pipe", &format!("fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})"));
    course.student("launcher", "os.kill(os.getppid(), 0)");
    let last_thread = "max(map(int, os.listdir(f'/proc/{os.getppid()}/task')))";
    course.student("launchers-thread", &format!("os.kill({last_thread}, 0)"));
    course.student("environment", &format!("open('/proc/{pid}/environ').read()"));
    course.student("priority", &format!("os.setpriority(os.PRIO_PROCESS, {pid}, 19)"));
    course.student("cores", &format!("os.sched_setaffinity({pid}, os.sched_getaffinity(0))"));
    course.student("limits", &format!("resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))"));
    // Its own child, since many systems let nobody trace a stranger. 0x4206 is PTRACE_SEIZE.
    course.student("trace", "call('ptrace', 0x4206, subprocess.Popen(['sleep', '9']).pid, 0, 0)");
    course.stops_all();
}

#[test]
fn nothing_is_remembered_between_cases() {
    let Some(course) = Course::new() else { return };
    course.root.frog("b", "1 3 9\n1 0 1\n");
    let shared = format!("/dev/shm/grader-test-{}", process::id());
    let remember = format!(
        "if not os.path.exists({shared:?}):\n    \
             os.open({shared:?}, os.O_RDWR | os.O_CREAT); sys.exit(3)\n\
         os.unlink({shared:?})"
    );
    course.student("shared-memory", &remember);
    let cases = last_cases(&course.judge("--jobs 1"));
    assert!(cases["shared-memory.py"]["message"].to_string().contains("exited with status 3"));
    assert!(!std::path::Path::new(&shared).exists());
    course.accepts_all("--jobs 1 --sandbox off");

    let fresh = format!(
        "assert not os.listdir(); os.makedirs('a/b'); os.open({shared:?}, os.O_RDWR | os.O_CREAT | os.O_EXCL)"
    );
    course.student("shared-memory", &fresh);
    course.accepts_all("--jobs 1");
}

#[test]
fn system_v_memory() {
    let Some(course) = Course::new() else { return };
    let made = "call('shmctl', ctypes.CDLL(None).shmget(0, 4096, 0o600), 0, 0)";
    course.student("makes-and-removes", made);
    course.stops_all();
}

#[test]
fn files_and_tasks_have_limits() {
    let Some(course) = Course::new() else { return };
    course.student(
        "one-file",
        "file = open('f', 'wb')\nfor _ in range(65): file.write(bytes(1 << 20))",
    );
    course.student("many-files", "for n in range(9): open(str(n), 'w').truncate(8 << 20)");
    let unnamed = "import tempfile\nheld = [tempfile.TemporaryFile() for _ in range(9)]\n\
                   for file in held: file.truncate(8 << 20)\ntime.sleep(3)";
    course.student("unnamed-files", unnamed);
    // It does end, so that a fault in the sandbox costs a test and not the machine.
    let forks = "for n in $(seq 700); do setsid sleep 60 & done; sleep 3";
    script(&course.outside, "class/tasks", &format!("{forks}; echo '{ANSWER}'"));

    for (name, case) in last_cases(&course.judge("--memory-limit 4096")) {
        let expected = match name.as_str() {
            "tasks" => ["runtime-error", "had over the sandbox's 512 processes and threads"],
            _ => ["output-limit", "wrote over the sandbox's 64 MiB of files"],
        };
        assert_eq!(case["verdict"], expected[0], "{name}");
        assert!(case["message"].as_str().unwrap().ends_with(expected[1]), "{name}: {case}");
    }
    course.accepts_all("--memory-limit 4096 --sandbox off");
}

#[test]
fn builds() {
    let Some(course) = Course::new() else { return };
    if !installed(&["gcc"]) {
        return;
    }
    course.root.write("answer.h", format!("{ANSWER:?}"));
    let header = course.root.path("answer.h");
    course
        .outside
        .write("class/includes.c", format!("int main() {{ puts(\n#include {header:?}\n); }}"));
    for (name, deed) in [
        ("writes", format!("touch {}", course.path("private/new"))),
        ("changes-a-mode", format!("chmod 700 {}", course.path("private/notes.txt"))),
        ("reads-a-classmate", "ls ../../build-0".to_owned()),
    ] {
        script(&course.outside, &format!("class/{name}/build"), &deed);
        script(&course.outside, &format!("class/{name}/run"), &format!("echo '{ANSWER}'"));
    }
    assert_all_refused(&course.judge(""));
    course.accepts_all("--sandbox off --jobs 1");
}

#[test]
fn a_build_cannot_send_the_grader_elsewhere() {
    let Some(course) = Course::new() else { return };
    course.outside.write("private/run", "#!/bin/sh\r\n");
    let swap = format!("cd ..; mv submission old; ln -s {} submission", course.path("private"));
    script(&course.outside, "class/swaps/build", &swap);
    course.judge("").says("the build has removed its own folder");
    assert_eq!(course.outside.read("private/run"), "#!/bin/sh\r\n");
}

#[test]
fn modes_from_flags_and_settings() {
    let Some(course) = Course::new() else { return };
    course.student("reads", &format!("open({})", course.path("private/notes.txt")));
    let (root, program) = (&course.root, course.path("class/reads.py"));
    let own_command = |flags: &str| root.run(&format!("judge {flags} -- python3 {program}"));
    own_command("").exits(0);
    own_command("--sandbox require").exits(1).says("the sandbox may be why");
    own_command(&format!("--sandbox require --allow-read {}", course.path("private"))).exits(0);
    own_command("--allow-read nowhere").exits(2).says("cannot open nowhere");
    root.run(&format!("stress frog --submission {program}"))
        .exits(1)
        .says("the sandbox may be why");
    let free = root.run(&format!("stress frog --sandbox off --submission {program}"));
    free.says("wrong-answer");

    root.write("grader.toml", "sandbox = 'require'");
    own_command("").exits(1);
    own_command("--sandbox auto").exits(0);
    root.write("grader.toml", format!("allow_read = [{}]", course.path("private")));
    course.accepts_all("");
    root.write("grader.toml", "allow_read = ['nowhere']");
    Run::of(&mut course.command("")).exits(2).says("grader.toml:1:15");
}

#[test]
fn the_cache_even_in_a_folder_that_may_be_read() {
    let Some(course) = Course::new() else { return };
    course.outside.write("private/cache/entry", "an answer");
    course.student("entry", &format!("open({})", course.path("private/cache/entry")));
    let readable = quoted(&course.outside.path("private"));
    course.accepts_all(&format!("--allow-read {readable}"));
    assert_all_refused(&course.judge(&format!("--allow-read {readable} --cache {readable}/cache")));
}
