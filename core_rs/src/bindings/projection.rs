//! Answering a GraphQL selection. `taleloom.api.graphql.projection` compiles it, and describes a shape.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PyString, PyTuple};

const TEXT: u8 = 0;
const WHOLE: u8 = 1;
const FLAG: u8 = 2;
const SCALAR: u8 = 3;
const BLOB: u8 = 4;
const LIST: u8 = 5;
const OBJECT: u8 = 6;
const ABSTRACT: u8 = 7;

/// About what a value adds to an answer besides its key and its text: quotes, a colon, a comma, digits.
const VALUE_BYTES: isize = 6;

type Object<'py> = Bound<'py, PyAny>;

/// The bytes that an answer may still take. No measure of a document foresees a roll of 10,000 dice.
#[pyclass(module = "taleloom._core")]
struct Budget {
    #[pyo3(get)]
    left: isize,
}

#[pymethods]
impl Budget {
    #[new]
    fn new(left: isize) -> Self {
        Self { left }
    }

    /// What the shape selects of the value. It is incomplete if the budget is then overdrawn.
    fn project<'py>(&mut self, shape: &Object<'py>, value: Object<'py>) -> PyResult<Object<'py>> {
        let py = value.py();
        let shape = shape.cast::<PyTuple>()?;
        if value.is_none() {
            return match shape.get_borrowed_item(1)?.is_truthy()? {
                true => Ok(value),
                false => Err(PyTypeError::new_err("null for a required value")),
            };
        }
        let detail = shape.get_borrowed_item(2)?;
        match shape.get_borrowed_item(0)?.extract()? {
            TEXT => {
                let text = match value.is_exact_instance_of::<PyString>() {
                    true => value,
                    false => detail.call1((value,))?,
                };
                self.left -= text.len()? as isize;
                Ok(text)
            }
            WHOLE if value.is_exact_instance_of::<PyInt>() && value.extract::<i32>().is_ok() => {
                Ok(value)
            }
            FLAG if value.is_exact_instance_of::<PyBool>() => Ok(value),
            WHOLE | FLAG | SCALAR => detail.call1((value,)),
            BLOB => {
                self.left -= value.str()?.len()? as isize;
                detail.call1((value,))
            }
            LIST => {
                let answer = PyList::empty(py);
                for item in value.try_iter()? {
                    if self.left < 0 {
                        break;
                    }
                    answer.append(self.project(&detail, item?)?)?;
                }
                Ok(answer.into_any())
            }
            OBJECT => self.fields(&detail.call0()?, value),
            ABSTRACT => self.fields(&detail.call1((&value,))?, value),
            _ => Err(PyValueError::new_err("no such shape")),
        }
    }
}

impl Budget {
    fn fields<'py>(&mut self, steps: &Object<'py>, value: Object<'py>) -> PyResult<Object<'py>> {
        let answer = PyDict::new(value.py());
        self.left -= 2;
        for step in steps.cast::<PyList>()? {
            if self.left < 0 {
                break;
            }
            let (key, read, shape): (Object, Object, Object) = step.extract()?;
            self.left -= key.len()? as isize + VALUE_BYTES;
            answer.set_item(key, self.project(&shape, read.call1((&value,))?)?)?;
        }
        Ok(answer.into_any())
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Budget>()
}
