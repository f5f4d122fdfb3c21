"""Pydantic's complaints: stopping at the first, and putting it into words for a player."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import SchemaValidator

_WORDS = {
    "missing": "is required",
    "missing_argument": "is required",
    "extra_forbidden": "is not expected here",
    "unexpected_keyword_argument": "is not expected here",
    "too_long": "can have at most {max_length:,} entries",
    "too_short": "needs at least {min_length:,} of them",
    "string_too_long": "can have at most {max_length:,} characters",
    "string_too_short": "is too short",
    "string_pattern_mismatch": "is empty, too long or has characters that it cannot hold",
    "greater_than": "must be more than {gt:,}",
    "greater_than_equal": "must be {ge:,} or more",
    "less_than": "must be less than {lt:,}",
    "less_than_equal": "must be {le:,} or less",
    "multiple_of": "must go up in steps of {multiple_of}",
    "finite_number": "must be a number",
    "literal_error": "must be {expected}",
    "union_tag_invalid": "is of an unknown kind, {tag!r}",
    "union_tag_not_found": "does not say what kind it is",
    "json_invalid": "is not valid JSON ({error})",
    # The rules' own checks word their own refusals.
    "value_error": "{error}",
}
# By the first word of a complaint about a value's type.
_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "string": "text",
    "bool": "true or false",
    **dict.fromkeys(("list", "tuple", "set", "frozen"), "a list"),
    **dict.fromkeys(("dict", "model", "dataclass"), "an object in braces"),
}
_COLLECTIONS = ("list", "tuple", "set", "frozenset", "dict")


def complaint(fault: Mapping[str, Any]) -> str:
    """What is wrong with the value, for one of `ValidationError.errors()`. It follows the field's name."""
    if words := _WORDS.get(fault["type"]):
        return words.format_map(fault.get("ctx", {})).rstrip(".")
    kind = _KINDS.get(fault["type"].partition("_")[0])
    return f"should be {kind}" if kind else "is not something that can go there"


@cache
def to_first_fault(kind: type) -> SchemaValidator:
    """Pydantic would list every fault in a collection, at a kilobyte each. This stops at the first."""

    def failing_fast(schema: Any) -> Any:
        if type(schema) is list:
            return [failing_fast(each) for each in schema]
        if type(schema) is not dict:
            return schema
        inner = {key: each if key == "default" else failing_fast(each) for key, each in schema.items()}
        return inner | {"fail_fast": True} if schema.get("type") in _COLLECTIONS else inner

    adapter: TypeAdapter[Any] = TypeAdapter(kind)
    adapter.rebuild()
    # A model's prebuilt validator would list them all.
    return SchemaValidator(failing_fast(adapter.core_schema), _use_prebuilt=False)
