"""JSON Schemas of the wire types: msgspec's, reshaped so that generated clients outlive this release.

Whatever can occur in a response is open: it allows further fields, its enumerations are plain strings, and
its unions end in a variant that matches any later kind. Whatever occurs only in requests is closed.
"""

from collections.abc import Iterable, Iterator
from typing import Any, Final

import msgspec
from msgspec import inspect

from emerald_engine import Event, Move
from emerald_engine.model.events import BaseEvent
from emerald_engine.model.moves import BaseMove
from emerald_engine.model.vocabulary import one_of

Json = dict[str, Any]
_REF: Final = "#/components/schemas/{name}"
_UNIONS: Final = {"Move": (Move, BaseMove), "Event": (Event, BaseEvent)}


def ref(name: str) -> Json:
    return {"$ref": _REF.format(name=name)}


def name_of(shape: Any) -> str:
    return "Move" if shape is Move else str(shape.__name__)


def components(responses: Iterable[Any], requests: Iterable[Any]) -> dict[str, Json]:
    responses = list(responses)
    schemas = _plain([*responses, *requests])
    sent = dict(_structs(inspect.multi_type_info(responses)))
    for name, schema in schemas.items():
        if name in sent:
            _open_up(schema, sent[name])
        else:
            schema["additionalProperties"] = False
        for member in schema["properties"].values():
            _tell_default(member, is_sent=name in sent)
    for name, (union, base) in _UNIONS.items():
        schemas |= _union(name, union, base, schemas)
    return schemas


def fields_of_action(move: type[BaseMove]) -> Json:
    """The body of an action's own route: its move, which may leave out `action`."""
    schema = _plain([move])[move.__name__]
    schema["required"].remove("action")
    for member in schema["properties"].values():
        _tell_default(member, is_sent=False)
    return schema | {"additionalProperties": False}


def query_parameters(shape: type) -> Iterator[Json]:
    for name, member in _plain([shape])[shape.__name__]["properties"].items():
        description = member.pop("description")
        schema = member["anyOf"][0] if "anyOf" in member else member  # A query has no null.
        yield {"name": name, "in": "query", "description": description, "schema": schema}


def _plain(shapes: list[Any]) -> dict[str, Json]:
    _, schemas = msgspec.json.schema_components(shapes, ref_template=_REF)
    for schema in schemas.values():
        del schema["title"]
        for node in list(_nodes(schema)):
            _tidy(node)
    return schemas


def _nodes(schema: Json) -> Iterator[Json]:
    yield schema
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    for node in (*inner, schema.get("items"), schema.get("additionalProperties")):
        if isinstance(node, dict):
            yield from _nodes(node)


def _tidy(node: Json) -> None:
    if "enum" in node:
        node["type"] = "string"
    if "discriminator" in node:
        variants = {variant["$ref"] for variant in node.pop("anyOf")}
        name = "Move" if node.pop("discriminator")["propertyName"] == "action" else "Event"
        others = [{"$ref": one} for one in sorted(variants - set(_refs(_UNIONS[name][0]).values()))]
        node |= {"anyOf": [*others, ref(name)]} if others else ref(name)
    elif any(option.get("type") == "number" for option in node.get("anyOf", ())):
        options = [option for option in node.pop("anyOf") if option.get("type") != "integer"]
        node |= {"anyOf": options} if len(options) > 1 else options[0]


def _structs(kinds: Iterable[Any]) -> Iterator[tuple[str, inspect.StructType]]:
    for kind in kinds:
        if isinstance(kind, inspect.StructType):
            yield kind.cls.__name__, kind
            yield from _structs(field.type for field in kind.fields)
        inner = (getattr(kind, name, None) for name in ("type", "item_type", "value_type"))
        yield from _structs(filter(None, (*inner, *getattr(kind, "types", ()))))


def _open_up(schema: Json, struct: inspect.StructType) -> None:
    schema.pop("additionalProperties", None)
    members = schema["properties"]
    if not struct.cls.__struct_config__.omit_defaults:
        schema["required"] = [
            name for name in members if name in schema["required"] or "default" in members[name]
        ]
    elif issubclass(struct.cls, BaseEvent):  # Its `seq` and `text` are left out only in the store.
        schema["required"] += BaseEvent.__struct_fields__
    for name, member in members.items():
        for node in _nodes(member):
            if "enum" in node and name != struct.tag_field:
                node["description"] = str(
                    one_of(node.get("description", ""), *node.pop("enum")).description
                ).strip()


def _tell_default(member: Json, is_sent: bool) -> None:
    """In words, since generators take a field that has a default to be always there."""
    if (default := member.pop("default", None)) and not is_sent:
        member["description"] += f" Default: `{default}`."


def _refs(union: Any) -> dict[str, str]:
    return {variant.__struct_config__.tag: ref(variant.__name__)["$ref"] for variant in union.__args__}


def _union(name: str, union: Any, base: Any, schemas: dict[str, Json]) -> dict[str, Json]:
    tag, known = base.__struct_config__.tag_field, _refs(union)
    example = schemas[union.__args__[0].__name__]
    shared = base.__struct_fields__
    unknown = {
        "description": f"A kind of {name.lower()} that a later release added. This one never sends it.",
        "type": "object",
        "properties": {tag: {"type": "string", "not": {"enum": list(known)}}}
        | {field: example["properties"][field] for field in shared},
        "required": [tag, *(field for field in shared if field in example["required"])],
    }
    variants = [*({"$ref": one} for one in known.values()), ref(f"Unknown{name}")]
    return {
        name: {"oneOf": variants, "discriminator": {"propertyName": tag, "mapping": known}},
        f"Unknown{name}": unknown,
    }
