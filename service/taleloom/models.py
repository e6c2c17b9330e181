"""The base of every command, event and view, and the kinds of text that they hold."""

import re
import unicodedata
from codecs import BOM_UTF8
from collections.abc import Iterable
from itertools import chain, count
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, ValidationInfo
from pydantic_core import PydanticCustomError

from taleloom.validation import refusal_for

T = TypeVar("T")

# GraphQL's Int has 32 bits.
MAX_INT = 2**31 - 1

LONGEST_TEXT = 4000
LONGEST_NAME = 80


if TYPE_CHECKING:
    from pydantic._internal._model_construction import ModelMetaclass
else:
    ModelMetaclass = type(BaseModel)


class _PlainChecks(ModelMetaclass):
    """No model has virtual subclasses, and looking for them makes `isinstance` several times as slow."""

    __instancecheck__ = type.__instancecheck__
    __subclasscheck__ = type.__subclasscheck__


class Model(BaseModel, metaclass=_PlainChecks):
    """A frozen record. Its docstring and those of its fields become the API's descriptions."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )

    @classmethod
    def parse(cls, body: bytes | str, longest_text: int = LONGEST_TEXT) -> Self:
        """Read a caller's JSON. Strictly, or `true` would be taken for one chip."""
        if isinstance(body, bytes):
            body = body.removeprefix(BOM_UTF8)  # Windows programs save it.
        try:
            parsed: Self = cls.__pydantic_validator__.validate_json(
                body or b"{}", strict=True, context=longest_text
            )
        except ValidationError as error:
            raise refusal_for(error, cls) from None
        return parsed


_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def _storable(text: str) -> str:
    if _UNSTORABLE.search(text):
        raise PydanticCustomError("unstorable", "This holds a broken or null character. Type it again")
    return text


def _short(text: str, info: ValidationInfo) -> str:
    """An operator may allow less than the schema does."""
    if info.context and len(text) > info.context:
        raise PydanticCustomError(
            "too_long_here", "Text may have {most} characters here", {"most": info.context}
        )
    return text


def _not_blank(text: str) -> str:
    if text.isspace():
        raise PydanticCustomError("blank", "Write more than spaces")
    return text


def _one_line(text: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Zl", "Zp") for letter in text):
        raise PydanticCustomError("not_one_line", "A name is one line, with no control characters")
    return text


# Letters and symbols by category, but drawn as nothing: Hangul's fillers and the empty Braille cell.
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800"


def _seen(text: str) -> str:
    return "".join(c for c in text if c not in _FILLERS and unicodedata.category(c) not in ("Cf", "Zs"))


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name, or "Ada (2)" if it would be read as one of the others."""

    def look(text: str) -> str:
        return unicodedata.normalize("NFKC", _seen(text)).casefold()

    looks = set(map(look, taken))
    endings = (f" ({number})" for number in count(2))
    numbered = (name[: LONGEST_NAME - len(ending)] + ending for ending in endings)
    return next(each for each in chain([name], numbered) if look(each) not in looks)


def _visible(text: str, info: ValidationInfo) -> str:
    """Only of a caller's input, since stored options may hold such a name."""
    if info.context and all(unicodedata.category(letter) in ("Mn", "Me") for letter in _seen(text)):
        raise PydanticCustomError("invisible", "A name needs a character that can be seen")
    return text


def text_of(most: int, least: int = 1) -> Any:
    return Field(min_length=least, max_length=most)


Storable = Annotated[str, AfterValidator(_storable)]

# These are for input. Events and views hold plain `str`, so that no limit can shut out an old log.
Text = Annotated[
    str, text_of(LONGEST_TEXT), AfterValidator(_storable), AfterValidator(_short), AfterValidator(_not_blank)
]
OptionalText = Annotated[str, text_of(LONGEST_TEXT, 0), AfterValidator(_storable), AfterValidator(_short)]
Name = Annotated[
    str,
    text_of(LONGEST_NAME),
    AfterValidator(_one_line),
    AfterValidator(_not_blank),
    AfterValidator(_visible),
]
Id = Annotated[str, text_of(64), AfterValidator(_storable)]

# Kept in the log, but in no reply and no schema.
Sealed = Annotated[T, Field(exclude=True)]


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()
