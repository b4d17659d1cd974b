//! The web page in which a scene of Descartes is written, whose own scripts may give it functions.

/// What passes between a scene and a script.
pub enum Scalar {
    Number(f64),
    Text(String),
}

pub trait OwnPage {
    /// Calls one of the page's functions. `None` if it has none of that name.
    fn call(&self, function: &str, arguments: &[Scalar]) -> Option<Scalar>;
}
