"""All that is public, by the name that a user writes."""

import dataclasses
import inspect

import keypeg
from keypeg import cody


def defined_in(module):
    """Its classes and functions. An alias of a type has no docstring of its own."""
    exported = {name: getattr(module, name) for name in module.__all__}
    return {name: each for name, each in exported.items() if each.__module__ == module.__name__}


def is_record(thing):
    return hasattr(thing, "_fields") or dataclasses.is_dataclass(thing)


def members(kind):
    """Its own methods and properties. The docstring of a record tells of its fields."""
    fields = inspect.signature(kind).parameters if is_record(kind) else ()
    return [name for name in vars(kind) if not name.startswith("_") and name not in fields]


EXPORTED = defined_in(keypeg) | defined_in(cody)
PUBLIC = {"keypeg": keypeg, "cody": cody, **EXPORTED} | {
    f"{name}.{member}": getattr(kind, member)
    for name, kind in EXPORTED.items()
    if inspect.isclass(kind)
    for member in members(kind)
}
