//! The `taleloom._core` extension.

mod cards;

mod cloning;

mod contest;

mod dice;

mod projection;

#[cfg(unix)]
mod memory;

use pyo3::prelude::*;

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    cards::register(module)?;
    cloning::register(module)?;
    contest::register(module)?;
    projection::register(module)?;

    #[cfg(unix)]
    memory::register(module)?;

    dice::register(module)
}
