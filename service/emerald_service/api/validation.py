"""marshmallow schemas, derived from the wire types so that no field is declared twice."""

import contextlib
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice
from typing import Any, Final, Self

import msgspec
from marshmallow import Schema, ValidationError, fields, validate
from msgspec import inspect

from emerald_engine.model.errors import MalformedMove
from emerald_engine.model.moves import ACTIONS, Move, parse_move
from emerald_service.games.pacing import giving_way
from emerald_service.problems import Problem, invalid

_FAULTS_TOLD: Final = 5
_LONGEST_PATH: Final = 80


class StructSchema(Schema):
    """Loads a msgspec type, and leaves dumping one to the app's JSON encoder."""

    def __init__(self, shape: Any, is_query: bool = False) -> None:
        super().__init__()
        self.shape = shape
        self._is_query = is_query

    def load(self, data: Any, **_: Any) -> Any:
        return from_query(tuple(data.items()), self.shape) if self._is_query else from_json(data, self.shape)

    def dump(self, obj: Any, **_: Any) -> Any:
        return obj

    def __deepcopy__(self, memo: object) -> Self:
        return self  # flask-smorest copies a route's documentation at every decorator.


class NoFields(Schema):
    """The query or the body of a route that takes none."""

    error_messages = {"unknown": "Unknown field. There are none."}  # noqa: RUF012


def from_json(data: Mapping[str, Any], shape: Any) -> Any:
    """Raises `invalid`, naming the field. Nothing is coerced: "2" is no number and 1 is no boolean."""
    # The engine's reader takes a tenth of the time, so only a move that it refuses needs its faults listed.
    with contextlib.suppress(MalformedMove):
        if "action" in data and (type(move := parse_move(data)) is shape or shape is Move):
            return move
    if shape is Move:
        action = data.get("action")
        if not isinstance(action, str) or action not in ACTIONS:
            raise invalid("action", f"Must be one of: {', '.join(ACTIONS)}.")
        shape = ACTIONS[action].move
    _load(data, shape)
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at `$.")
        raise _refusal([(path.removesuffix("`"), f"{fault}.")]) from None


@lru_cache(1024)
def from_query(parameters: tuple[tuple[str, str], ...], shape: Any) -> Any:
    return shape(**_load(dict(parameters), shape))


def _load(data: Mapping[str, Any], shape: type) -> Any:
    try:
        with giving_way():
            return _schema_of(shape).load(data)
    except ValidationError as error:
        raise refusal_of(error.messages) from None


def refusal_of(messages: Any) -> Problem:
    return _refusal(list(islice(_flatten(messages, ""), _FAULTS_TOLD)))


def _flatten(messages: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(messages, list):
        yield path, messages[0]
        return
    for name, inner in sorted(messages.items(), key=lambda item: str(item[0])):
        step = f"[{name}]" if isinstance(name, int) else "" if name == "_schema" and path else f".{name}"
        yield from _flatten(inner, f"{path}{step}".removeprefix(".")[:_LONGEST_PATH])


def _refusal(faults: list[tuple[str, str]]) -> Problem:
    # Quoted, since an unknown field's name is whatever the caller typed.
    detail = " ".join(f"{ascii(path)[1:-1]}: {fault}" for path, fault in faults)
    return Problem("invalid", detail, field=faults[0][0])


@cache
def _schema_of(shape: type) -> Schema:
    struct = inspect.type_info(shape)
    assert isinstance(struct, inspect.StructType)
    members = {field.name: _field_for(field.type, required=field.required) for field in struct.fields}
    if struct.tag_field:
        members[struct.tag_field] = fields.Raw(validate=validate.Equal(struct.tag))
    schema = Schema.from_dict(dict(members))()
    known = f"The fields are: {', '.join(members)}." if members else "There are none."
    schema.error_messages = {"type": "Not an object.", "unknown": f"Unknown field. {known}"}
    return schema


class _List(fields.List[Any]):
    """Stops at the first faulty entry, since each fault is costly to describe."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> list[Any]:
        if not isinstance(value, list):
            raise self.make_error("invalid")
        for index, entry in enumerate(value):
            try:
                self.inner.deserialize(entry)
            except ValidationError as error:
                raise ValidationError({index: error.messages}) from None
        return value


class _ByKey(fields.Dict):
    """An object of like values. A fault's path has its key, without the step that marshmallow adds."""

    def deserialize(self, *args: Any, **keywords: Any) -> Any:
        try:
            return super().deserialize(*args, **keywords)
        except ValidationError as error:
            if isinstance(error.messages, dict):
                error.messages = {key: faults["value"] for key, faults in error.messages.items()}
            raise


def _field_for(kind: inspect.Type, **options: Any) -> fields.Field[Any]:
    match kind:
        case inspect.Metadata():
            return _field_for(kind.type, **options)
        case inspect.UnionType():
            others = [one for one in kind.types if not isinstance(one, inspect.NoneType)]
            options["allow_none"] = len(others) < len(kind.types)
            return _field_for(others[0], **options) if len(others) == 1 else fields.Raw(**options)
        case inspect.StructType():
            return fields.Nested(_schema_of(kind.cls), **options)
        case inspect.ListType() | inspect.VarTupleType():
            length = validate.Length(kind.min_length, kind.max_length)
            return _List(_field_for(kind.item_type), validate=length, **options)
        case inspect.DictType():
            return _ByKey(values=_field_for(kind.value_type), **options)
        case inspect.LiteralType():
            return fields.Raw(validate=validate.OneOf(kind.values), **options)
        case inspect.IntType():
            return fields.Integer(validate=validate.Range(kind.ge, kind.le), **options)
        case inspect.FloatType():
            return fields.Float(validate=validate.Range(kind.ge, kind.le), **options)
        case inspect.BoolType():
            return fields.Boolean(**options)
        case inspect.StrType(pattern=str(pattern)):
            return fields.String(
                validate=validate.Regexp(pattern, error="Not one that we gave out."), **options
            )
        case inspect.StrType():
            return fields.String(**options)
    return fields.Raw(**options)  # msgspec checks the rest.
