use crate::problems::explanation::Explainer;
pub const TURN_BY_TURN: Explainer = Explainer;
