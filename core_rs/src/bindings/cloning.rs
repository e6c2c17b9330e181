//! Copying a game's state, which every command does. `taleloom.kit.state` says how to copy each type.

use pyo3::exceptions::PyRecursionError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple, PyType};

/// A state that holds itself must be an error, not the end of the process.
const DEEPEST: usize = 200;

type Object<'py> = Bound<'py, PyAny>;

/// A copy, or `None` if the value may be shared.
fn copy<'py>(
    value: &Object<'py>,
    cloners: &Object<'py>,
    depth: usize,
) -> PyResult<Option<Object<'py>>> {
    if value.is_exact_instance_of::<PyString>()
        || value.is_exact_instance_of::<PyInt>()
        || value.is_none()
    {
        return Ok(None);
    }
    if depth > DEEPEST {
        return Err(PyRecursionError::new_err("a state holds itself"));
    }
    if let Ok(values) = value.cast_exact::<PyDict>() {
        return Ok(Some(copy_dict(values, cloners, depth)?.into_any()));
    }
    let py = value.py();
    let items = || -> PyResult<Vec<Object<'py>>> {
        value
            .try_iter()?
            .map(|item| item.and_then(|item| Ok(copy(&item, cloners, depth + 1)?.unwrap_or(item))))
            .collect()
    };
    Ok(Some(if value.is_exact_instance_of::<PyList>() {
        PyList::new(py, items()?)?.into_any()
    } else if value.is_exact_instance_of::<PyTuple>() {
        PyTuple::new(py, items()?)?.into_any()
    } else if value.is_exact_instance_of::<PySet>() {
        PySet::new(py, items()?)?.into_any()
    } else if value.is_exact_instance_of::<PyFrozenSet>() {
        PyFrozenSet::new(py, items()?)?.into_any()
    } else {
        match cloners.get_item(value.get_type())? {
            cloner if cloner.is_none() => return Ok(None),
            cloner if cloner.is_instance_of::<PyType>() => copy_fields(value, cloners, depth)?,
            cloner => cloner.call1((value,))?,
        }
    }))
}

fn copy_dict<'py>(
    values: &Bound<'py, PyDict>,
    cloners: &Object<'py>,
    depth: usize,
) -> PyResult<Bound<'py, PyDict>> {
    let twin = values.copy()?;
    for (key, value) in values {
        if let Some(copied) = copy(&value, cloners, depth + 1)? {
            twin.set_item(key, copied)?;
        }
    }
    Ok(twin)
}

fn copy_fields<'py>(
    state: &Object<'py>,
    cloners: &Object<'py>,
    depth: usize,
) -> PyResult<Object<'py>> {
    let py = state.py();
    let fields = state.getattr(intern!(py, "__dict__"))?.cast_into()?;
    let twin = py
        .get_type::<PyAny>()
        .call_method1(intern!(py, "__new__"), (state.get_type(),))?;
    twin.setattr(intern!(py, "__dict__"), copy_dict(&fields, cloners, depth)?)?;
    Ok(twin)
}

/// `cloners[kind]` is None to share a value, the class to copy its fields, or a function that copies it.
#[pyfunction]
fn clone_state<'py>(state: &Object<'py>, cloners: &Object<'py>) -> PyResult<Object<'py>> {
    copy_fields(state, cloners, 0)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(clone_state, module)?)
}
