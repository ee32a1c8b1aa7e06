use crate::problems::contest::Contest;
pub const CONTEST: Contest = Contest;
