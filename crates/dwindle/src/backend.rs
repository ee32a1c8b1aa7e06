//! Choosing the instruction set that the kernels run on.

use std::fmt;
use std::mem::discriminant;
use std::sync::LazyLock;

use fearless_simd::{Level, Simd, dispatch};

/// An instruction set that this processor can run the kernels on.
///
/// A plain build holds every back end of its architecture. The library uses the best one, unless
/// the environment variable `DWINDLE_BACKEND` names another. Answers never depend on the choice.
///
/// | Name | Needs |
/// |---|---|
/// | `avx512` | the AVX-512 set of Intel Ice Lake or AMD Zen 4, or later |
/// | `avx2` | x86-64-v3 |
/// | `sse4.2` | x86-64-v2 |
/// | `sse2` | any x86-64 |
/// | `neon` | aarch64 |
/// | `portable` | nothing: it is plain Rust, which the compiler may still vectorise |
///
/// A build that assumes an instruction set, as with `-C target-cpu=native`, leaves out the lower
/// back ends except `portable`. Asking for one of those selects the assumed set, and reports its
/// name.
///
/// ```
/// use dwindle::Backend;
///
/// assert!(Backend::available().contains(&Backend::active()));
/// ```
#[derive(Clone, Copy)]
pub struct Backend {
    name: &'static str,
    level: Level,
}

const VARIABLE: &str = "DWINDLE_BACKEND";

impl Backend {
    /// The back end in use, chosen once per process.
    ///
    /// A `DWINDLE_BACKEND` that [`from_env`](Self::from_env) refuses is ignored here.
    pub fn active() -> Self {
        static ACTIVE: LazyLock<Backend> =
            LazyLock::new(|| Backend::from_env().unwrap_or_else(|_| Backend::available()[0]));
        #[cfg(test)]
        if let Some(forced) = crate::testing::FORCED_BACKEND.get() {
            return forced;
        }
        *ACTIVE
    }

    /// Every back end that this build can run on this processor, best first. The last is
    /// `portable`.
    pub fn available() -> Vec<Self> {
        let mut backends: Vec<_> = Self::supported().map(Self::as_built).collect();
        backends.dedup();
        backends
    }

    /// The back end that `DWINDLE_BACKEND` names, or the best one if it is unset or empty.
    ///
    /// # Errors
    ///
    /// If it names no back end of this processor.
    pub fn from_env() -> Result<Self, BackendError> {
        let wanted = std::env::var_os(VARIABLE).unwrap_or_default();
        Self::supported()
            .find(|backend| wanted.is_empty() || wanted.eq_ignore_ascii_case(backend.name))
            .map(Self::as_built)
            .ok_or_else(|| BackendError { wanted: wanted.to_string_lossy().into_owned() })
    }

    /// The name that `DWINDLE_BACKEND` takes.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Every instruction set of this processor, best first.
    fn supported() -> impl Iterator<Item = Self> {
        [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", Level::new().as_avx512().map(Level::Avx512)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", Level::new().as_avx2().map(Level::Avx2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse4.2", Level::new().as_sse4_2().map(Level::Sse4_2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse2", Level::new().as_sse2().map(Level::Sse2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", Level::new().as_neon().map(Level::Neon)),
            ("portable", Some(Level::fallback())),
        ]
        .into_iter()
        .filter_map(|(name, level)| level.map(|level| Self { name, level }))
    }

    /// The back end whose code runs when this one is asked for.
    fn as_built(self) -> Self {
        let running = discriminant(&dispatch!(self.level, simd => simd.level()));
        Self::supported().find(|backend| discriminant(&backend.level) == running).unwrap_or(self)
    }
}

/// The level that new structures dispatch on.
pub(crate) fn level() -> Level {
    Backend::active().level
}

impl PartialEq for Backend {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Backend {}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Backend").field(&self.name).finish()
    }
}

/// `DWINDLE_BACKEND` names no back end of this processor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BackendError {
    wanted: String,
}

impl fmt::Display for BackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = Backend::available().into_iter().map(Backend::name).collect();
        let (wanted, names) = (&self.wanted, names.join(", "));
        write!(f, "{VARIABLE} is {wanted:?}, but this processor's back ends are: {names}")
    }
}

impl std::error::Error for BackendError {}
