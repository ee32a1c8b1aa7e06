//! A program that misbehaves, and never reads its input.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match arguments[0].as_str() {
        "says-one" => println!("1"),
        "fails" => {
            println!("1");
            eprintln!("\u{1b}[2J{}", arguments[1..].join("|"));
            process::exit(7);
        }
        "aborts" => process::abort(),
        "floods" => flood(io::stdout()),
        "floods-errors" => flood(io::stderr()),
        "chatters" => {
            io::stderr().write_all(&b"thinking\n".repeat(500_000)).unwrap();
            println!("1");
        }
        "hangs-once" if File::create_new("hung").is_ok() => hang(),
        "hangs-once" => println!("1"),
        "parent" => {
            start("child");
            live_as("parent");
        }
        "child" => {
            start("grandchild");
            live_as("child");
        }
        "grandchild" => live_as("grandchild"),
        "deserts" => {
            start("child");
            while !Path::new("grandchild").exists() {
                thread::sleep(Duration::from_millis(5));
            }
            println!("1");
        }
        other => panic!("no behaviour {other}"),
    }
}

fn flood(mut stream: impl Write) {
    let words = b"1 ".repeat(4096);
    while stream.write_all(&words).is_ok() {}
    hang();
}

/// Long enough to outlast any test, but a failed one leaves nothing behind for good.
fn hang() {
    thread::sleep(Duration::from_secs(1200));
}

/// Holds a share of the lock on `alive` until death, and says so by making a file.
fn live_as(name: &str) {
    let alive = File::open("alive").unwrap();
    alive.lock_shared().unwrap();
    File::create(name).unwrap();
    hang();
}

#[expect(clippy::zombie_processes, reason = "leaving children behind is the point")]
fn start(behaviour: &str) {
    let mut command = Command::new(env::current_exe().unwrap());
    // Like a daemon, the last of the line slips out of the process group.
    #[cfg(target_os = "linux")]
    if behaviour == "grandchild" {
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
    }
    command.arg(behaviour).spawn().unwrap();
}
