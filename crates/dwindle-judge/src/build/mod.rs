//! From a source file to a program that can be run.

mod access;
mod cache;
mod checks;
mod compiler;
mod flags;
mod gcc;
mod java;
mod language;
mod log;
mod program;
mod python;
mod source;
mod stack;
mod toolchain;
mod windows;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use regex_lite::{NoExpand, Regex};

pub use self::cache::remember;
pub use self::checks::{ABORT, AT_THE_END, Checks, FRAME};
use self::compiler::{Compiled, Compiler};
pub use self::flags::Flags;
pub use self::java::JAVA;
use self::language::Standard;
use self::language::{Build, Recipe};
pub use self::language::{Kind, Language};
use self::program::Origin;
pub use self::program::{Built, Program, Unusual};
pub use self::python::module_finder;
pub use self::source::{Source, is_executable, is_header};
pub use self::windows::Platform;
use crate::run::{Confinement, Job, Workspace};
use crate::{CompileError, Error, Result};

#[derive(Clone)]
pub struct Builder {
    pub author: Author,
    pub flags: Flags,
    pub platform: Platform,
    /// Whether programs may change nothing outside their scratch folder.
    pub confines: bool,
    /// Olympiads that judge through files do not define `ONLINE_JUDGE`.
    pub is_olympiad: bool,
    /// In bytes. On Linux each run sets its own.
    pub stack: u64,
}

/// Whose code it is.
#[derive(Clone)]
pub enum Author {
    Jury,
    /// A jury that is not the user, whose files are in this folder. It is confined as a student is.
    Package(PathBuf),
    /// The user's own, under test.
    User,
    /// Someone else's, under test. It gets a minimal environment. If it is confined, neither it nor
    /// its compiler can read the user's files, and no library folder exposes those in `private`.
    Student {
        private: Vec<PathBuf>,
    },
}

/// What may differ between two builds of one source.
#[derive(Clone, Copy)]
struct Variant {
    standard: Option<&'static Standard>,
    platform: Platform,
    checks: Checks,
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Program,
    /// Only to learn whether the compiler takes the source.
    Syntax,
    Assembly,
    /// A makefile's rule that lists the headers other than the system's.
    Headers,
}

struct Attempt {
    variant: Variant,
    compiled: Compiled,
    recipe: Recipe,
    workspace: Workspace,
}

impl Builder {
    pub fn build(&self, source: &Source) -> Result<Program> {
        self.build_somehow(source, Checks::None)
    }

    /// Builds a source, or takes a program that is ready to run.
    pub fn load(&self, path: &Path) -> Result<Program> {
        if Language::of(path).is_some() || !path.is_file() {
            return self.build(&Source::read(path)?);
        } else if !is_executable(path) {
            let why = format!("{} is neither a source nor an executable", path.display());
            let help = format!("{}; a script needs a #! line and `chmod +x`", Source::rule());
            return Err(Error::system(why).help(help));
        }
        let absolute =
            std::path::absolute(path).map_err(Error::cannot("find the current folder"))?;
        let job = Job { command: vec![absolute.into()], ..self.job_reading(vec!["/".into()]) };
        Ok(Program::new(job, Origin::Executable(path.display().to_string())))
    }

    fn hides_our_files(&self) -> bool {
        matches!(self.author, Author::Package(_) | Author::Student { .. })
    }

    fn is_for_jury(&self) -> bool {
        matches!(self.author, Author::Jury | Author::Package(_))
    }

    /// The same with sanitizers or overflow checks, if the language has any.
    pub fn build_checked(&self, source: &Source) -> Option<Result<Program>> {
        let language = source.language;
        let is_gcc = || language.is_c_family() && language.toolchain().is_ok_and(|it| it.is_gcc());
        // MinGW never has the sanitizers, and to try takes seconds.
        let first = if cfg!(windows) && is_gcc() { Checks::WithoutSanitizers } else { Checks::All };
        (!language.checks.is_empty()).then(|| match self.build_somehow(source, first) {
            Err(Error::Compile(_)) if first == Checks::All && is_gcc() => {
                self.build_somehow(source, Checks::WithoutSanitizers)
            }
            built => built,
        })
    }

    fn build_somehow(&self, source: &Source, checks: Checks) -> Result<Program> {
        let variants = self.variants(source, checks)?;
        let usual = self.attempt(source, variants[0], Goal::Program)?;
        if usual.compiled.succeeded {
            return self.program(source, usual);
        }

        let (name, log) = (source.name.clone(), usual.compiled.log);
        if log::is_out_of_address_space(&log) {
            let assembly = self.attempt(source, variants[0], Goal::Assembly)?;
            let cause = log::large_globals(&fs::read(assembly.compiled.output).unwrap_or_default());
            return Err(Error::Compile(CompileError { name, cause, log: String::new() }));
        }
        if log::could_depend_on_standard(&log)
            && let Some(variant) = self.first_that_is_taken(source, &variants[1..])
            && let other = self.attempt(source, variant, Goal::Program)?
            && other.compiled.succeeded
        {
            return self.program(source, other);
        }
        let mut cause = log::first_error(&log);
        if let Some(old) = variants[0].standard.and_then(|_| source.language.old_standard()) {
            cause += &format!(" (this compiler has only {old})");
        }
        Err(Error::Compile(CompileError { name, cause, log }))
    }

    /// These run on threads of their own. One of the pool's would take up other work meanwhile,
    /// and that work may be waiting for this build.
    fn first_that_is_taken(&self, source: &Source, variants: &[Variant]) -> Option<Variant> {
        let if_taken = |variant| {
            let plain = Variant { checks: Checks::None, ..variant };
            self.attempt(source, plain, Goal::Syntax).ok()?.compiled.succeeded.then_some(variant)
        };
        thread::scope(|scope| {
            let attempts: Vec<_> =
                variants.iter().map(|&it| scope.spawn(move || if_taken(it))).collect();
            attempts.into_iter().find_map(|attempt| attempt.join().ok()?)
        })
    }

    /// The ways in which a judge might build the source, the usual one first.
    fn variants(&self, source: &Source, checks: Checks) -> Result<Vec<Variant>> {
        let offered = source.language.known_standards();
        let offered = offered.filter(|standard| !self.overrides(source, standard.flag));
        let mut standards: Vec<_> = offered.map(Some).collect();
        if standards.is_empty() {
            standards.push(None);
        }
        let platform = if source.language.is_c_family() { self.platform } else { Platform::Native };
        let plain = Variant { standard: standards[0], platform, checks: Checks::None };
        let mut platforms = vec![match self.own_headers(source, plain)? {
            Some(headers) => platform.suiting(&source.text, &headers),
            None => Platform::WindowsWithNativeLong,
        }];
        // A narrowed `long` is no longer a type apart from `int`, so overloads may clash.
        if platforms[0] == Platform::Windows && platforms[0].narrows(&source.text) {
            platforms.push(Platform::WindowsWithNativeLong);
        }
        let variants = |platform| {
            standards.iter().map(move |&standard| Variant { standard, platform, checks })
        };
        Ok(platforms.into_iter().flat_map(variants).collect())
    }

    /// The texts of those that may keep its `long` from being narrowed, if the compiler can list them.
    fn own_headers(&self, source: &Source, variant: Variant) -> Result<Option<Vec<Vec<u8>>>> {
        let may_have_any = gcc::has_quoted_include(source)
            || self.flags.include_paths().next().is_some()
            || !source.language.search_paths().is_empty();
        if variant.platform != Platform::Windows || cfg!(windows) || !may_have_any {
            return Ok(Some(Vec::new()));
        }
        let attempt = self.attempt(source, variant, Goal::Headers)?;
        let rule = fs::read_to_string(&attempt.compiled.output).unwrap_or_default();
        // The first is our copy of the source.
        let files = gcc::prerequisites(&rule).filter(|_| attempt.compiled.succeeded);
        Ok(files.and_then(|files| files.iter().skip(1).map(|it| fs::read(it).ok()).collect()))
    }

    /// Whether the user has given a flag of the same name.
    fn overrides(&self, source: &Source, ours: &str) -> bool {
        self.flags
            .words(source.language.kind)
            .any(|flag| flag.split('=').next() == ours.split('=').next())
    }

    fn attempt(&self, source: &Source, variant: Variant, goal: Goal) -> Result<Attempt> {
        let Variant { standard, platform, checks } = variant;
        let language = source.language;
        let mut flags: Vec<_> = language
            .defaults
            .iter()
            .copied()
            .filter(|flag| !self.overrides(source, flag))
            .collect();
        flags.extend(language.online_judge.filter(|_| !self.is_olympiad));
        if cfg!(windows) && language.is_c_family() {
            // Windows's own `printf` knows no `long double`, and prints three digits of an exponent.
            flags.push("-D__USE_MINGW_ANSI_STDIO=1");
            // testlib would otherwise want each line of an input to end in CRLF.
            flags.extend(self.is_for_jury().then_some("-DFOR_LINUX"));
        }
        flags.extend(standard.map(|standard| standard.flag));
        // The sanitizers' runtime cannot be linked statically.
        let users = self.flags.words(language.kind);
        flags.extend(users.filter(|&flag| checks == Checks::None || flag != "-static"));
        let (toolchain, scratch) = (language.toolchain()?, Workspace::new()?);
        if checks != Checks::None {
            flags.extend(language.checks);
            if language.is_c_family() {
                flags.extend(checks.more_flags(source, toolchain));
            }
        }

        let (builder, workspace, flags) = (self, &scratch, &flags[..]);
        let build = Build { builder, source, toolchain, workspace, flags, platform, checks };
        let mut recipe = (language.prepare)(&build)?;
        match (goal, language.kind) {
            (Goal::Program, _) => {}
            (Goal::Syntax, Kind::Rust) => _ = recipe.add(["--emit=metadata"]),
            (Goal::Assembly, Kind::Rust) => _ = recipe.add(["--emit=asm"]),
            (Goal::Syntax, _) => _ = recipe.add(["-fsyntax-only"]),
            (Goal::Assembly, Kind::Cpp | Kind::C) => _ = recipe.add(["-S"]),
            (Goal::Assembly, _) => {}
            (Goal::Headers, _) => _ = recipe.add(["-MM"]),
        }

        // The user's own compiler starts in their folder, because their flags may name files there.
        let mut job = Job::default();
        if self.hides_our_files() {
            job = self.job(source)?;
            job.start_in(workspace);
            for (variable, folders) in language.search_paths() {
                job.set(variable, env::join_paths(folders).unwrap_or_default());
            }
        }
        // A compiler that is killed leaves its temporary files behind.
        job.keep_temporary_files_in(workspace);
        job.set("CCACHE_DISABLE", "1");
        let compiler = Compiler { build: &build, job };
        let mut compiled = match &recipe.command {
            Some(_) => compiler.compile(&recipe.arguments, None)?,
            None if goal == Goal::Headers => {
                compiler.compile(&recipe.arguments, Some(&workspace.folder()))?
            }
            None => compiler.compile_cached(&recipe.arguments, goal != Goal::Syntax)?,
        };
        if let (Kind::Pascal, Some(command)) = (language.kind, &recipe.command) {
            compiler::finish(command[0].as_ref(), &build)?;
        }
        if let Some(copy) = &recipe.copy {
            compiled.log = with_own_name(&compiled.log, copy, source);
        }
        Ok(Attempt { variant, compiled, recipe, workspace: scratch })
    }

    fn program(&self, source: &Source, attempt: Attempt) -> Result<Program> {
        let Attempt { variant: Variant { standard, platform, checks }, recipe, workspace, .. } =
            attempt;
        let Compiled { log, output, entry, .. } = attempt.compiled;
        let mut job = self.job(source)?;
        job.command = recipe.command.unwrap_or_else(|| vec![output.into()]);

        job.environment.extend(recipe.environment);
        job.launcher = recipe.launcher.map(|path| (job.command.len() - 1, path.into()));
        if let Some(confinement) = &mut job.confinement {
            confinement.keeps_children_counted = !self.is_for_jury();
        }
        job.allow_reading(entry.as_ref().map_or(workspace.folder(), |entry| entry.folder.clone()));
        let usual = source.language.known_standards().next().map(|it| it.flag);
        let standard = standard.and_then(|it| match Some(it.flag) == usual {
            true => source.language.old_standard().map(Unusual::Old),
            false => Some(Unusual::Needed(it.name)),
        });
        let (source, copy, _files) = (source.clone(), recipe.copy, (workspace, entry));
        let built = Built { source, log, standard, platform, checks, copy, _files };
        Ok(Program::new(job, Origin::Built(Box::new(built))))
    }

    /// The environment and the confinement for code from this source.
    fn job(&self, source: &Source) -> Result<Job> {
        let (private, own_folder) = match &self.author {
            Author::Student { private } if self.confines => {
                (&private[..], source.own_folder.as_ref())
            }
            Author::Package(folder) if self.confines => (&[][..], Some(folder)),
            _ => return Ok(self.job_reading(vec!["/".into()])),
        };
        let mut readable = access::readable(source.language, &self.flags, private)?;
        readable.extend([&source.path].into_iter().chain(own_folder).flat_map(std::path::absolute));
        Ok(self.job_reading(readable))
    }

    fn job_reading(&self, readable: Vec<PathBuf>) -> Job {
        let readable = readable.into_iter().map(OsString::from).collect();
        let confinement = self.confines.then(|| Confinement { readable, ..Confinement::default() });
        let mut job =
            Job { hides_environment: self.hides_our_files(), confinement, ..Job::default() };
        // The user's own value would turn assertions off.
        job.set("PYTHONOPTIMIZE", "");
        // Otherwise the order of a set of strings differs from run to run.
        if self.is_for_jury() {
            job.set("PYTHONHASHSEED", "0");
        }
        if !self.is_olympiad {
            job.set("ONLINE_JUDGE", "1");
        }
        job
    }
}

/// A tool's message, with the source's name where it names our copy, in full or by its file name.
fn with_own_name(message: &str, copy: &Path, source: &Source) -> String {
    let [folder, file] =
        [copy.with_file_name("").as_os_str(), copy.file_name().unwrap_or_default()]
            .map(|part| regex_lite::escape(&part.to_string_lossy()));
    let pattern = format!(r#"(?:{folder}|[^\s"(]*\.dwindle-\w+[/\\]work[/\\]|\b){file}"#);
    let Ok(pattern) = Regex::new(&pattern) else { return message.into() };
    pattern.replace_all(message, NoExpand(&source.name)).into()
}
