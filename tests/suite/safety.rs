//! Bad luck: full disks, closed pipes, signals and short memory.

use crate::support::{Folder, Outcome, WALKPLOT};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::time::Duration;

const FORMATS: [&str; 11] = ["png", "jpg", "webp", "svg", "gif", "apng", "html", "txt", "csv", "json", "toml"];

/// Runs walkplot after a shell command that sets a limit.
fn limited(folder: &Folder, limit: &str, line: &str) -> Outcome {
    let script = format!("{limit}; exec \"$0\" \"$@\"");
    Outcome::of(
        folder
            .program("sh")
            .args(["-c", &script, WALKPLOT])
            .args(shlex::split(line).unwrap())
            .env("TMPDIR", folder.path("")),
    )
}

fn with_old_file(format: &str) -> (Folder, String) {
    let (folder, name) = (Folder::new(), format!("old.{format}"));
    folder.write(&name, "old");
    (folder, name)
}

#[track_caller]
fn assert_untouched(folder: &Folder, name: &str) {
    assert_eq!((folder.names(), folder.text(name)), (vec![name.to_owned()], "old".to_owned()));
}

fn check_full_disk(format: &str) {
    let (folder, name) = with_old_file(format);
    let outcome = limited(&folder, "ulimit -f 0", &format!("--size 200 --frames 5 --force {name}"));
    assert!(outcome.status == Some(1), "{outcome:?}");
    assert!(outcome.stderr.contains(&name), "{outcome:?}");
    assert_untouched(&folder, &name);
    folder.fails(&format!("--size 200 --frames 5 --format {format} /dev/full"), 1, "No space left");
}

fn check_unwritable_folder(format: &str) {
    // Even root cannot make a file there. The walk would fail at its first step, with another error.
    Folder::new().fails(&format!("--where 1/0 /sys/a.{format}"), 2, "cannot write /sys/a.");
}

fn check_closed_pipe(format: &str) {
    let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
    drop(reader);
    let outcome = Outcome::of(folder.command(&format!("-q --size 200 --frames 5 --format {format} -")).stdout(writer));
    assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""), "{format}");
}

/// A pipe that nobody reads holds the job up while the other file is half made.
fn check_signals(format: &str) {
    for signal in [HANG_UP, INTERRUPT, QUIT, TERMINATE] {
        let (folder, name) = with_old_file(format);
        let mut child =
            start(&folder, "--default-signal", &format!("--steps 5k --frames 3 --force {name} --format jpg -"));
        let mut pipe = child.stdout.take().unwrap();
        std::io::Read::read_exact(&mut pipe, &mut [0]).unwrap();
        assert!(folder.names().len() > 1);
        send(signal, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal), "{format}");
        assert_untouched(&folder, &name);
    }
}

#[test]
fn a_full_disk_spares_the_old_file() {
    FORMATS.into_iter().for_each(check_full_disk);
}

#[test]
fn an_unwritable_folder_is_found_before_the_walk() {
    FORMATS.into_iter().for_each(check_unwritable_folder);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    FORMATS.into_iter().for_each(check_closed_pipe);
}

#[test]
fn a_signal_spares_the_old_file() {
    // Most of the time is spent waiting for a job that is held up.
    std::thread::scope(|scope| FORMATS.into_iter().for_each(|format| _ = scope.spawn(move || check_signals(format))));
}

const HANG_UP: i32 = 1;
const INTERRUPT: i32 = 2;
const QUIT: i32 = 3;
const TERMINATE: i32 = 15;

/// Starts walkplot with the signals as an option of GNU `env` sets them, and with no core dump.
fn start(folder: &Folder, signals: &str, line: &str) -> Child {
    let mut command = folder.program("sh");
    command.args(["-c", "ulimit -c 0; exec env \"$@\"", "sh", signals, WALKPLOT]).args(shlex::split(line).unwrap());
    command.env("TMPDIR", folder.path("")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

fn send(signal: i32, child: &Child) {
    assert!(
        Folder::new().program("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success()
    );
}

fn wait_until(child: &mut Child, condition: impl Fn() -> bool) {
    while !condition() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Sends Ctrl-C once the folder has this many entries, and returns the signal that ended walkplot.
fn interrupt(folder: &Folder, line: &str, entries: usize) -> Option<i32> {
    let mut child = start(folder, "--default-signal", line);
    wait_until(&mut child, || folder.names().len() >= entries);
    send(INTERRUPT, &child);
    child.wait().unwrap().signal()
}

#[test]
fn ctrl_c_during_the_walk_leaves_nothing() {
    let folder = Folder::new();
    assert_eq!(interrupt(&folder, "--steps 1e12 a.png b.txt", 2), Some(INTERRUPT));
    assert_eq!(interrupt(&folder, "page --moves king --steps all --author A new", 1), Some(INTERRUPT));
    assert!(folder.names().is_empty());
}

/// What it prints after Ctrl-C, which comes once a file that it is writing has something in it.
fn last_words(line: &str) -> Outcome {
    let folder = Folder::new();
    let mut command = folder.program("env");
    command.args(["--default-signal", WALKPLOT]).args(shlex::split(line).unwrap());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(&mut child, || folder.names().iter().any(|name| folder.path(name).metadata().unwrap().len() > 0));
    send(INTERRUPT, &child);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.signal(), folder.names().len()), (Some(INTERRUPT), 0));
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: None, stdout: text(output.stdout), stderr: text(output.stderr) }
}

#[test]
fn after_ctrl_c_what_was_found_is_printed() {
    let facts = last_words("--steps all b.txt").stderr;
    assert!(facts.contains("The facts so far:\nA346429: "), "{facts}");
    assert!(facts.contains("longest step"), "{facts}");
    let rows = last_words("sweep --let k=1..1e7 --moves knight --start k --steps 9 table.csv").stdout;
    assert!(rows.lines().count() > 1000);
    assert!(rows.ends_with('\n'));
    assert!((1..).zip(rows.lines().skip(1)).all(|(k, row)| row.starts_with(&format!("{k},9,10,steps,"))));
}

/// Starts a job that cannot end before its standard output is read, and waits until its files are open.
fn start_held_up(folder: &Folder, signals: &str, outputs: &str) -> Child {
    let mut child = start(folder, signals, &format!("--steps 50k {outputs} --format csv -"));
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    child
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let folder = Folder::new();
    let child = start_held_up(&folder, "--ignore-signal=HUP,INT,QUIT,TERM", "b.txt");
    [HANG_UP, INTERRUPT, QUIT, TERMINATE].into_iter().for_each(|signal| send(signal, &child));
    assert!(child.wait_with_output().unwrap().status.success());
    assert_eq!(folder.names(), ["b.txt"]);
}

#[test]
fn a_file_that_appears_during_the_run_is_spared() {
    for name in ["b.txt", "w.json"] {
        let folder = Folder::new();
        let child = start_held_up(&folder, "--default-signal", &format!("a.png {name}"));
        folder.write(name, "old");
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
        assert_eq!(folder.text(name), "old");
        assert!(!folder.bytes("a.png").is_empty());
        assert!(!folder.bytes(&name.replace('.', ".new1.")).is_empty());
    }
}

#[test]
fn an_input_is_spared_under_any_name() {
    let folder = Folder::new();
    folder.write("w.json", "[1, 10, 3]");
    std::fs::hard_link(folder.path("w.json"), folder.path("W.json")).unwrap();
    folder.fails("--from w.json --force W.json", 2, "never replaced");
    let input = std::fs::File::open(folder.path("w.json")).unwrap();
    assert!(Outcome::of(folder.command("--from - --force w.json").stdin(input)).stderr.contains("never replaced"));
    assert_eq!(folder.text("w.json"), "[1, 10, 3]");
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffmpeg_ends_with_us() {
    let folder = Folder::new();
    let mut child = start(&folder, "--default-signal", "--size 1500 --frames 5000 a.mp4");
    let is_encoding = || folder.names().iter().any(|name| folder.path(name).join("video.mp4").exists());
    wait_until(&mut child, is_encoding);
    let ffmpeg = Outcome::of(folder.program("pgrep").args(["-P", &child.id().to_string()])).stdout;
    send(TERMINATE, &child);
    child.wait().unwrap();
    assert!(!ffmpeg.is_empty());
    assert!(!std::path::Path::new("/proc").join(ffmpeg.trim()).exists());
    assert!(folder.names().is_empty());
}

/// The groups are mock files, mounted where only this one process sees them.
#[test]
#[ignore = "needs leave to make a mount namespace, so CI skips it where it has none"]
fn the_limit_of_a_nested_control_group_is_seen() {
    let folder = Folder::new();
    let script = r#"
        v1=$(sed -n 's/^[0-9]*:memory://p' /proc/self/cgroup)
        if [ -n "$v1" ]; then top=/sys/fs/cgroup/memory own=$v1; else top=/sys/fs/cgroup own=$(sed -n 's/^0:://p' /proc/self/cgroup); fi
        mount -t tmpfs none $top && mkdir -p "$top$own" || exit 1
        for group in $(find $top -type d); do
            limit=9000000000000000000; [ "$group" -ef "$top$own" ] && limit=300000000
            echo $limit | tee $group/memory.max > $group/memory.limit_in_bytes
            echo 0 | tee $group/memory.current > $group/memory.usage_in_bytes
            printf 'anon 0\ntotal_rss 0\n' > $group/memory.stat
        done
        exec "$0" --steps 9 --size 8000x8000 a.jpg"#;
    let outcome = Outcome::of(folder.program("unshare").args(["--mount", "sh", "-c", script, WALKPLOT]));

    assert!(outcome.stderr.contains("286 MiB are free"), "{outcome:?}");
}

#[test]
#[ignore = "needs ffmpeg"]
fn mp4_is_as_safe_as_the_rest() {
    [check_full_disk, check_unwritable_folder, check_closed_pipe, check_signals].iter().for_each(|check| check("mp4"));
    let folder = Folder::new();
    assert_eq!((interrupt(&folder, "--frames 5000 a.mp4", 2), folder.names()), (Some(INTERRUPT), vec![]));
    let outcome = limited(&folder, "ulimit -v 1000000", "--steps 1e12 --size 2500x2500 a.mp4");
    assert!(outcome.stderr.contains("MiB of memory"), "{outcome:?}");
}

#[test]
fn links_pipes_and_devices_are_written_through() {
    let (folder, name) = with_old_file("png");
    symlink(&name, folder.path("link.png")).unwrap();

    symlink("/dev/null", folder.path("null.png")).unwrap();
    assert!(folder.program("mkfifo").arg("pipe.txt").status().unwrap().success());
    let pipe = folder.path("pipe.txt");
    let reader = std::thread::spawn(|| std::fs::read_to_string(pipe).unwrap());
    folder.ok("--force --terms 2 link.png new.png null.png pipe.txt --format gif /dev/null");
    assert_eq!(reader.join().unwrap(), "1 1\n2 2\n");
    assert_eq!(folder.image(&name), folder.image("new.png"));
    let kind = |name| folder.path(name).symlink_metadata().unwrap().file_type();
    assert!(["link.png", "null.png"].map(kind).iter().all(|kind| kind.is_symlink()));
    assert!(kind("pipe.txt").is_fifo());
}

#[test]
fn files_have_ordinary_permissions_and_keep_their_own() {
    let (folder, name) = with_old_file("png");
    std::fs::set_permissions(folder.path(&name), PermissionsExt::from_mode(0o640)).unwrap();
    assert_eq!(limited(&folder, "umask 022", &format!("--force --steps 1 {name} new.png")).status, Some(0));
    assert_eq!(
        [&name, "new.png"].map(|name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777),
        [0o640, 0o644]
    );
}

#[test]
#[ignore = "slow"]
fn under_a_gibibyte_the_large_is_drawn_or_refused() {
    let folder = Folder::new();
    folder.write("far.csv", "x,y\n0,0\n1000000000,0\n-1000000000,-1000000000\n3,1000000000\n");
    for (line, status, words) in [
        ("--from far.csv a.png a.svg a.html a.gif --frames 3", 0, "squares a px"),
        ("--from far.csv --window -5,-5,5,5 --numbers --grid a.png a.svg", 0, "wrote"),
        ("--from far.csv --scale 1 a.png", 2, "limit"),
        ("--from far.csv --highlight isprime(n) a.png", 2, "limit"),
        ("--steps 1e9 a.gif", 2, "MiB of memory"),
        ("--size 60000 a.jpg", 2, "MiB of memory"),
        ("--size 30000x30000 a.apng", 2, "MiB of memory"),
        ("--turn 0 --select seen(n)+crosses --steps all", 1, "memory is running out"),
    ] {
        let outcome = limited(&folder, "ulimit -v 1048576; export RAYON_NUM_THREADS=2", line);
        assert!(outcome.status == Some(status), "{line}: {outcome:?}");
        assert!(outcome.stderr.contains(words), "{line}: {outcome:?}");
    }
}

#[test]
#[ignore = "needs strace"]
fn a_disk_needs_no_hard_links_no_special_rename_and_no_sync() {
    let folder = Folder::new();
    let faults = ["linkat:error=EPERM", "renameat2:error=EINVAL", "fdatasync:error=EOPNOTSUPP"];
    let mut strace = folder.program("strace");
    strace.args(["-f", "-o", "/dev/null"]).args(faults.map(|fault| format!("--inject={fault}")));
    let outcome = Outcome::of(strace.args([WALKPLOT, "--terms", "2", "b.txt"]));
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    assert_eq!(folder.text("b.txt"), "1 1\n2 2\n");
}
