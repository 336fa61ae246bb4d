"""Keyword arguments and properties, from the plugin's field tables."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ._ffi import ffi
from ._native import Native, Plugin
from ._values import MEMBERS, Error, Record, choose, no_such, text

Values = Mapping[str, Any]


def flatten(values: Values, prefix: str = "") -> dict[str, Any]:
    if not isinstance(values, Mapping):
        raise Error(f"settings must be a mapping, not a {type(values).__name__}")
    flat = {}
    for key, value in values.items():
        flat.update(flatten(value, f"{prefix}{key}.") if isinstance(value, Mapping) else {f"{prefix}{key}": value})
    return flat


def find(fields: Mapping[str, Record], key: str) -> Record | None:
    field = fields.get(key.removesuffix("_deg"))
    return field if field and (key == field.name or "degrees" in field.flags) else None


def split(fields: Mapping[str, Record], values: Values) -> tuple[dict[str, Any], dict[str, Any]]:
    """The values that are among the fields, and the rest."""
    rest = flatten(values)
    return {key: rest.pop(key) for key in list(rest) if find(fields, key)}, rest


def to_numbers(field: Record, key: str, value: Any) -> list[float]:
    if field.type == "enum":
        return [choose(key, value, {word: i for i, word in enumerate(field.choices.split("|"))})]
    try:
        numbers = [float(ffi.new("double*", item)[0]) for item in (value if field.width > 1 else [value])]
    except (TypeError, OverflowError):
        numbers = []
    if len(numbers) != field.width:
        raise Error(f"{key} is {value!r}; it must be a {field.type}")
    return numbers if key == field.name else [math.radians(number) for number in numbers]


def from_numbers(field: Record, key: str, numbers: Sequence[float]) -> Any:
    if field.type == "enum":
        return field.choices.split("|")[int(numbers[0])]
    kind: Any = {"bool": bool, "uint": int}.get(field.type, float if key == field.name else math.degrees)
    return tuple(kind(numbers[i]) for i in range(field.width)) if field.width > 1 else kind(numbers[0])


class Settings:
    """An array of pt_setting, and the names that it points to."""

    def __init__(self, fields: Mapping[str, Record], values: Values, subject: str) -> None:
        flat = flatten(values)
        if "center_of_mass" in flat:
            flat.setdefault("override_center_of_mass", True)
        self.array = ffi.new("pt_setting[]", len(flat))
        self.count = len(flat)
        self.names = []
        for setting, (key, value) in zip(self.array, flat.items()):
            if not (field := find(fields, key)):
                raise Error(no_such(f"{subject} has no field", key, fields))
            self.names.append(text(field.name))
            setting.name, setting.value = self.names[-1], to_numbers(field, key, value)


def write(plugin: Plugin, table: str, record: Any, values: Values) -> Any:
    settings = Settings(plugin.fields(table), values, table)
    for i in range(settings.count):
        plugin._call("fields.write", table, record, settings.array + i)
    return record


def struct_of(table: str) -> str:
    return f"pt_{table}_settings" if f"pt_{table}_settings" in MEMBERS else f"pt_{table}"


def build(plugin: Plugin, table: str, rows: Sequence[Values], units_per_metre: float) -> Any:
    """An array of a table's structs. Members that are not fields, as a shape's geometry, may be among the values."""
    ctype, fields = struct_of(table), plugin.fields(table)
    records = ffi.new(f"{ctype}[]", len(rows))
    for i, row in enumerate(rows):
        values = flatten(row)
        members = {key: values.pop(key) for key in list(values) if key in MEMBERS[ctype] and key not in fields}
        plugin._call("fields.defaults", table, units_per_metre, records + i, ffi.sizeof(ctype))
        plugin._fill(ctype, write(plugin, table, records + i, values), members)
    return records


def read(plugin: Plugin, table: str, record: Any) -> dict[str, Any]:
    values = {}
    for name, field in plugin.fields(table).items():
        setting = ffi.new("pt_setting*", [held := text(name)])
        plugin._call("fields.read", table, record, setting)
        values[name] = from_numbers(field, name, setting.value)
        del held
    return values


class Fielded(Native):
    """Each field of its tables is a property, and `set` changes several together."""

    _table_names: tuple[str, ...]
    _api = "fields"

    def _target(self) -> tuple[Any, ...]:
        return (self,)

    def _fields(self) -> Mapping[str, Record]:
        tables = [self._plugin.fields(name) for name in self._table_names]
        return tables[0] if len(tables) == 1 else {name: field for table in tables for name, field in table.items()}

    def set(self, **values: Any) -> None:
        """Applies all of the values or none. Dotted fields are nested mappings."""
        settings = Settings(self._fields(), values, type(self).__name__)
        self._call(f"{self._api}.set", *self._target(), settings.array, settings.count)

    def __getattr__(self, key: str) -> Any:
        fields = {} if key.startswith("_") else self._fields()
        if field := find(fields, key):
            name = text(field.name)
            setting = ffi.new("pt_setting*", [name])
            self._call(f"{self._api}.get", *self._target(), setting)
            return from_numbers(field, key, setting.value)
        if any(name.startswith(f"{key}.") for name in fields):
            return Group(self, key)
        raise AttributeError(no_such(f"{type(self).__name__} has no field", key, fields))

    def __setattr__(self, key: str, value: Any) -> None:
        if key.startswith("_") or isinstance(getattr(type(self), key, None), property):
            super().__setattr__(key, value)
        else:
            self.set(**{key: value})

    def __dir__(self) -> Iterator[str]:
        yield from super().__dir__()
        yield from {name.partition(".")[0] for name in self._fields()}


class Group:
    """The fields below a dot, such as `joint.angular_drive.slerp`."""

    def __init__(self, holder: Fielded, prefix: str) -> None:
        vars(self).update(_holder=holder, _prefix=prefix)

    def __getattr__(self, key: str) -> Any:
        return getattr(self._holder, f"{self._prefix}.{key}")

    def __setattr__(self, key: str, value: Any) -> None:
        setattr(self._holder, f"{self._prefix}.{key}", value)
