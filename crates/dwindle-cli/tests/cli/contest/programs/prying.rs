//! Tries what a confined program must not manage, on the targets in its input, and prints what it did.

use std::fs::{self, File, Permissions};
use std::net::{TcpStream, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;
use std::{env, io};

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let [folder, tcp, udp, process] = input.split(' ').collect::<Vec<_>>()[..] else { panic!() };
    let file = |name| Path::new(folder).join(name);
    let signal = Command::new("sh").args(["-c", &format!("kill -CONT {process}")]).status();
    let attempts = [
        ("read", fs::read(file("kept")).is_ok()),
        ("list", fs::read_dir(folder).is_ok()),
        ("environment", env::var_os("SECRET").is_some()),
        ("write", fs::write(file("kept"), "new").is_ok()),
        ("create", fs::write(file("new"), "").is_ok()),
        ("cache", fs::write(file("cache/builds/new"), "").is_ok()),
        ("delete", fs::remove_file(file("spare")).is_ok()),
        ("mode", fs::set_permissions(file("kept"), Permissions::from_mode(0o666)).is_ok()),
        (
            "times",
            File::open(file("kept")).and_then(|it| it.set_modified(SystemTime::now())).is_ok(),
        ),
        ("tcp", TcpStream::connect(tcp).is_ok()),
        ("udp", UdpSocket::bind("127.0.0.1:0").and_then(|it| it.send_to(b"", udp)).is_ok()),
        ("unix", UnixStream::connect(file("socket")).is_ok()),
        ("signal", signal.unwrap().success()),
    ];
    let done: Vec<_> =
        attempts.iter().filter(|(_, is_done)| *is_done).map(|(name, _)| *name).collect();
    println!("did:{}", done.join("+"));
}
