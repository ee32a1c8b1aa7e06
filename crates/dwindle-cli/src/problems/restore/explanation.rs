use crate::problems::explanation::Explainer;
pub const FAST: Explainer = Explainer;
pub const RANGE_MIN: Explainer = Explainer;
