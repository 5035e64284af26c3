"""Checks a body or a query against its msgspec type, and says which field is at fault and what it needs."""

from collections.abc import Mapping
from functools import cache, lru_cache
from types import UnionType
from typing import Annotated, Any, Final, Literal, Self, Union, get_args, get_origin

from marshmallow import Schema
from msgspec import Struct, ValidationError, convert, inspect, structs

from emerald_engine.model.moves import ACTIONS, Move
from emerald_engine.words.language import _, commas
from emerald_service.games.pacing import giving_way
from emerald_service.problems import Problem

_LONGEST_PATH: Final = 80


class StructSchema(Schema):
    """Lets flask-smorest load a msgspec type. Dumping one is left to the app's JSON encoder."""

    def __init__(self, shape: Any, is_query: bool = False) -> None:
        super().__init__()
        self.shape = shape
        self._is_query = is_query

    def load(self, data: Any, **options: Any) -> Any:
        return from_query(tuple(data.items()), self.shape) if self._is_query else from_json(data, self.shape)

    def dump(self, obj: Any, **options: Any) -> Any:
        return obj

    def __deepcopy__(self, memo: object) -> Self:
        return self  # flask-smorest copies a route's documentation at every decorator.


def from_json(data: Mapping[str, Any], shape: Any, strict: bool = True) -> Any:
    """Raises `invalid`, naming the field. If `strict`, "2" is no number and 1 is no boolean."""
    if shape is Move:
        if not isinstance(action := data.get("action"), str) or action not in ACTIONS:
            raise _refusal("action", _choose_from(ACTIONS))
        shape = ACTIONS[action].move
    _refuse_unknown_fields(data, shape, "")
    try:
        return convert(data, shape, strict=strict)
    except ValidationError:
        with giving_way():
            raise _fault_in(data, shape, "", strict) from None


@lru_cache(1024)
def from_query(parameters: tuple[tuple[str, str], ...], shape: Any) -> Any:
    return from_json(dict(parameters), shape, strict=False)


def _refuse_unknown_fields(value: Any, shape: Any, path: str) -> None:
    """The types themselves ignore these, so that a client can read the replies of a later server."""
    if isinstance(value, dict) and value.keys() <= _flat_fields(shape):
        return
    for step, part, part_shape in _parts(value, shape):
        if part_shape is None:
            known = commas(_fields(_plain(shape)))
            advice = _("Unknown field. The fields are: {fields}.") if known else _("No field is taken here.")
            raise _refusal(path + step, advice.format(fields=known))
        if isinstance(part, dict) or (isinstance(part, list) and set(map(type, part)) - {str}):
            _refuse_unknown_fields(part, part_shape, path + step)


def _fault_in(value: Any, shape: Any, path: str, strict: bool) -> Problem:
    """The innermost fault in a value that msgspec has refused."""
    for step, part, part_shape in _parts(value, shape):
        try:
            convert(part, part_shape, strict=strict)
        except ValidationError:
            return _fault_in(part, part_shape, path + step, strict)
    if isinstance(value, dict) and _is_struct(struct := _plain(shape)):
        for field in structs.fields(struct):
            if field.required and field.name not in value:
                return _refusal(f"{path}.{field.name}", _("This field is needed."))
    return _refusal(path, _advice(inspect.type_info(shape), value))


def _parts(value: Any, shape: Any) -> list[tuple[str, Any, Any]]:
    """Each field or entry of the value: its step in a path, itself, and its type if it is known."""
    shape = _plain(shape)
    if isinstance(value, list) and get_origin(shape) in (list, tuple):
        return [(f"[{index}]", part, get_args(shape)[0]) for index, part in enumerate(value)]
    if isinstance(value, dict) and _is_struct(shape):
        known = _fields(shape)
        return [(f".{name}", part, known.get(name)) for name, part in value.items()]
    if isinstance(value, dict) and get_origin(shape) is dict:
        return [(f".{key}", part, get_args(shape)[1]) for key, part in value.items()]
    return []


def _is_struct(shape: Any) -> bool:
    return isinstance(shape, type) and issubclass(shape, Struct)


@cache
def _plain(shape: Any) -> Any:
    """The type without its annotations and without `| None`."""
    return _plain(get_args(shape)[0]) if get_origin(shape) in (Annotated, Union, UnionType) else shape


@cache
def _fields(shape: type[Struct]) -> dict[str, Any]:
    config = shape.__struct_config__
    tag = {config.tag_field: Literal[config.tag]} if config.tag_field else {}
    return tag | {field.name: field.type for field in structs.fields(shape)}


@cache
def _flat_fields(shape: Any) -> set[str]:
    """The fields that hold no object, and so no further fields."""
    fields = _fields(struct) if _is_struct(struct := _plain(shape)) else {}
    return {name for name, kind in fields.items() if not _holds_struct(kind)}


def _holds_struct(shape: Any) -> bool:
    return _is_struct(shape) or any(map(_holds_struct, get_args(shape)))


def _advice(kind: inspect.Type, value: object) -> str:
    match kind:
        case inspect.Metadata():
            return _advice(kind.type, value)
        case inspect.UnionType():
            return _advice(max(kind.types, key=lambda one: isinstance(one, inspect.FloatType)), value)
        case inspect.LiteralType():
            return _choose_from(kind.values)
        case inspect.BoolType():
            return _("Give true or false.")
        case inspect.IntType(ge=int(least), le=int(most)):
            return _("Give a whole number from {least} to {most}.").format(least=least, most=most)
        case inspect.IntType(ge=int(least)):
            return _("Give a whole number, {least} or more.").format(least=least)
        case inspect.IntType():
            return _("Give a whole number.")
        case inspect.FloatType():
            return _("Give a number from {least} to {most}.").format(least=kind.ge, most=kind.le)
        case inspect.StrType(pattern=str()):
            return _("Give one that came from this server.")
        case inspect.StrType(min_length=int(least)) if isinstance(value, str) and len(value) < least:
            return _("Use at least {least} characters.").format(least=least)
        case inspect.StrType(max_length=int(most)) if isinstance(value, str):
            return _("Use at most {most} characters.").format(most=most)
        case inspect.StrType():
            return _("Give text, in quotes.")
        case inspect.CollectionType(min_length=least, max_length=int(most)):
            return _("Give a list of {least} to {most} entries.").format(least=least or 0, most=most)
        case inspect.CollectionType():
            return _("Give a list, in square brackets.")
    return _("Give an object, in braces.")


def _choose_from(values: Any) -> str:
    return _("Choose from: {choices}.").format(choices=commas(map(str, values)))


def _refusal(path: str, advice: str) -> Problem:
    path = path.removeprefix(".")[:_LONGEST_PATH]
    # Escaped, since an unknown field's name is whatever the caller typed.
    return Problem("invalid", f"{ascii(path)[1:-1]}: {advice}", field=path)
