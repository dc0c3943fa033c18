//! Bad luck: full disks, closed pipes, signals and short memory.

use crate::support::{Folder, Outcome, WALKPLOT};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Stdio;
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
    assert!(outcome.status == Some(1) && outcome.stderr.contains(&name), "{outcome:?}");
    assert_untouched(&folder, &name);
    folder.fails(&format!("--size 200 --frames 5 --format {format} /dev/full"), 1, "No space left");
}

fn check_unwritable_folder(format: &str) {
    // Even root cannot make a file there.
    Folder::new().fails(&format!("--steps 15M --window 0,0,9,9 /sys/a.{format}"), 2, "cannot write /sys/a.");
}

fn check_closed_pipe(format: &str) {
    let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
    drop(reader);
    let outcome = Outcome::of(folder.command(&format!("-q --size 200 --frames 5 --format {format} -")).stdout(writer));
    assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""), "{format}");
}

/// A pipe that nobody reads holds the job up while the other file is half made.
fn check_signals(format: &str) {
    for (signal, status) in [("-INT", 130), ("-TERM", 143)] {
        let (folder, name) = with_old_file(format);
        let mut command = folder.command(&format!("--steps 50k --frames 3 --force {name} --format jpg -"));
        let mut child = command.env("TMPDIR", folder.path("")).stdout(Stdio::piped()).spawn().unwrap();
        let mut pipe = child.stdout.take().unwrap();
        std::io::Read::read_exact(&mut pipe, &mut [0]).unwrap();
        assert!(folder.names().len() > 1);
        assert!(
            folder.program("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap().success()
        );
        assert_eq!(child.wait().unwrap().code(), Some(status), "{format}");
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
    FORMATS.into_iter().for_each(check_signals);
}

/// Sends Ctrl-C once the folder has this many entries, and returns the exit status.
fn interrupt(folder: &Folder, line: &str, entries: usize) -> Option<i32> {
    let mut child = folder.command(line).env("TMPDIR", folder.path("")).spawn().unwrap();
    while folder.names().len() < entries && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    folder.program("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    child.wait().unwrap().code()
}

#[test]
fn ctrl_c_during_the_walk_leaves_nothing() {
    let folder = Folder::new();
    assert_eq!((interrupt(&folder, "--steps 1e12 a.png b.txt", 2), folder.names()), (Some(130), vec![]));
    assert_eq!(
        (interrupt(&folder, "page --moves king --steps all --author A new", 1), folder.names()),
        (Some(130), vec![])
    );
}

#[test]
#[ignore = "needs ffmpeg"]
fn mp4_is_as_safe_as_the_rest() {
    [check_full_disk, check_unwritable_folder, check_closed_pipe, check_signals].iter().for_each(|check| check("mp4"));
    let folder = Folder::new();
    assert_eq!((interrupt(&folder, "--frames 5000 a.mp4", 2), folder.names()), (Some(130), vec![]));
}

#[test]
fn links_pipes_and_devices_are_written_through() {
    let (folder, name) = with_old_file("png");
    symlink(&name, folder.path("link.png")).unwrap();
    symlink("new.png", folder.path("dangling.png")).unwrap();
    symlink("/dev/null", folder.path("null.png")).unwrap();
    assert!(folder.program("mkfifo").arg("pipe.txt").status().unwrap().success());
    let pipe = folder.path("pipe.txt");
    let reader = std::thread::spawn(|| std::fs::read_to_string(pipe).unwrap());
    folder.ok("--terms 2 link.png dangling.png null.png pipe.txt --format gif /dev/null");
    assert_eq!(reader.join().unwrap(), "1 1\n2 2\n");
    assert_eq!(folder.image(&name), folder.image("new.png"));
    let kind = |name| folder.path(name).symlink_metadata().unwrap().file_type();
    assert!(
        ["link.png", "dangling.png", "null.png"].map(kind).iter().all(|kind| kind.is_symlink())
            && kind("pipe.txt").is_fifo()
    );
}

#[test]
fn files_have_ordinary_permissions_and_keep_their_own() {
    let (folder, name) = with_old_file("png");
    std::fs::set_permissions(folder.path(&name), PermissionsExt::from_mode(0o640)).unwrap();
    assert_eq!(limited(&folder, "umask 022", &format!("--steps 1 {name} new.png")).status, Some(0));
    assert_eq!(
        [&name, "new.png"].map(|name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777),
        [0o640, 0o644]
    );
}

#[test]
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
        ("--moves leaper(100,301) --rank -n --steps all", 1, "memory is running out"),
    ] {
        let outcome = limited(&folder, "ulimit -v 1048576; export RAYON_NUM_THREADS=2", line);
        assert!(outcome.status == Some(status) && outcome.stderr.contains(words), "{line}: {outcome:?}");
    }
}
