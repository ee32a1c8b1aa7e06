//! `dwindle completions`.

use clap_complete::Shell;

use crate::failure::Failure;
use crate::io::Output;

const EXAMPLES: &str = "\
Examples:
  dwindle completions bash > ~/.local/share/bash-completion/completions/dwindle
  dwindle completions fish > ~/.config/fish/completions/dwindle.fish";

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> Result<(), Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "dwindle", &mut script);
    Output::standard().write_all(script)
}
