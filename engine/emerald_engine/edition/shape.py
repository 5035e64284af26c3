"""Fits typed-in data to the types of an edition, noting every misfit where msgspec stops at the first."""

from typing import Any, Final

from msgspec import convert, inspect

from emerald_engine.edition.faults import Fault, Place, nearest, no_such
from emerald_engine.model.components import Edition

# For each kind of type: what TOML gives for it, how to ask for that, and what stands in for a misfit.
_EXPECTED: Final[dict[type, tuple[type, str, Any]]] = {
    inspect.StructType: (dict, "a table of fields", {}),
    inspect.VarTupleType: (list, "a list in square brackets", []),
    inspect.LiteralType: (str, "text in quotes", ""),
    inspect.StrType: (str, "text in quotes", ""),
    inspect.IntType: (int, "a whole number, with no quotes or decimal point", 99),  # so nothing runs short
    inspect.BoolType: (bool, "true or false, with no quotes", False),
}


class Draft:
    """The nearest `Edition` to the data, so that its sense can be checked in the same run as its shape."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.faults: list[Fault] = []
        self._made_up: set[Place] = set()
        self.edition = convert(self._fitted(data, inspect.type_info(Edition), ()), Edition)

    def is_made_up(self, place: Place) -> bool:
        """Whether the value here is a stand-in, whose faults are not the author's."""
        return any(place[:depth] in self._made_up for depth in range(len(place) + 1))

    def _misfit(self, place: Place, advice: str) -> None:
        if not self.is_made_up(place):
            self.faults.append(Fault(place, advice))
        self._made_up.add(place)

    def _fitted(self, value: Any, kind: inspect.Type, place: Place) -> Any:
        while isinstance(kind, inspect.Metadata | inspect.UnionType):
            # Every union is "X | None", and TOML has no None.
            kind = kind.type if isinstance(kind, inspect.Metadata) else kind.types[0]
        expected, wording, stand_in = _EXPECTED[type(kind)]
        if type(value) is not expected:
            self._misfit(place, f"{'This is missing. ' if value is None else ''}Give {wording}.")
            value = stand_in
        if isinstance(kind, inspect.StructType):
            return self._table(value, {field.name: field for field in kind.fields}, place)
        if isinstance(kind, inspect.VarTupleType):
            return [self._fitted(item, kind.item_type, (*place, at)) for at, item in enumerate(value)]
        if isinstance(kind, inspect.LiteralType) and value not in kind.values:
            options = list(map(str, kind.values))
            self._misfit(place, no_such("choice", value, options))
            return nearest(value, options) or options[0]
        return value

    def _table(self, given: dict[str, Any], fields: dict[str, inspect.Field], place: Place) -> dict[str, Any]:
        values = {name: value for name, value in given.items() if name in fields}
        for name in [name for name in given if name not in fields]:
            self.faults.append(Fault((*place, name), no_such("field", name, fields)))
            # A misspelt field is read as what was meant, or one slip would show as several faults.
            if (meant := nearest(name, fields)) and meant not in values:
                values[meant] = given[name]
                self._made_up.add((*place, meant))
        return {
            name: self._fitted(values.get(name), field.type, (*place, name))
            for name, field in fields.items()
            if name in values or field.required
        }
