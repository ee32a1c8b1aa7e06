pub struct Explainer;
