"""What every kind of content is made from."""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, ClassVar, Self, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    ValidationInfo,
)
from pydantic.fields import FieldInfo

from rules.content.modules import Address, ContentError, Fault, Module
from rules.content.ruleset import STANDARD, Catalogued, Ruleset
from rules.engine.complaints import complaint
from rules.text.mentions import Ref

M = TypeVar("M", bound=BaseModel)


class Content(BaseModel):
    """Anything written in a module. A misspelt field is an error, not a silent default."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def model_post_init(self, context: Ruleset | None) -> None:
        if context:
            vars(self)["_ruleset"] = context

    @classmethod
    def vocabulary(cls) -> Mapping[str, FieldInfo]:
        """The keys that a module may write in its table."""
        cls.model_rebuild()
        return cls.model_fields

    @property
    def ruleset(self) -> Ruleset:
        """The one that it was validated against, in which its ids are found."""
        found: Ruleset = vars(self).get("_ruleset", STANDARD)
        return found


class Definition(Content):
    """One entry of a section. Its key there becomes its `id`."""

    section: ClassVar[str]
    # What a reference calls its kind, as in "spell/bolt".
    prefix: ClassVar[str]

    id: str

    @property
    def ref(self) -> Ref:
        return Ref(f"{self.prefix}/{self.id}")

    @property
    def module(self) -> str:
        """The id of the module that it was read from."""
        return str(vars(self).get("_module", ""))

    @property
    def file(self) -> str:
        return str(vars(self).get("_file", ""))

    @classmethod
    def defined_in(cls, ruleset: Ruleset, module: Module) -> list[Self]:
        return [ruleset[cls][key] for key in module.keys(cls.section)]

    @classmethod
    def catalogue(cls, ruleset: Ruleset) -> Mapping[str, Self]:
        entries: dict[str, Self] = {}
        sources = ((module, source) for module in ruleset.modules for source in module.sources(cls.section))
        for module, (file, table) in sources:
            for key, fields in table.items():
                address = (cls.section, key)
                if key in entries:
                    ruleset.complain(Fault(file, address, "this id is already taken"))
                elif not isinstance(fields, dict):
                    ruleset.complain(Fault(file, address, "this must be a table of fields"))
                else:
                    try:
                        entries[key] = cls.model_validate({**fields, "id": key}, context=ruleset)
                    except ValidationError as error:
                        ruleset.complain(*faults_in(error, cls, file, address))
                    else:
                        vars(entries[key]).update(_module=module.id, _file=file)
        return entries


class Settings(Content):
    """A whole section as one record. Later modules add to its lists and tables, and replace the rest."""

    section: ClassVar[str]

    @classmethod
    def load(cls, ruleset: Ruleset) -> Self:
        sources = list(ruleset.sources(cls.section))
        merged: Any = {}
        for source in sources:
            merged = _laid_over(merged, source.table)
        return validated(cls, merged, ruleset, ", ".join(source.file for source in sources))


def validated(model: type[M], fields: Mapping[str, Any], ruleset: Ruleset, where: str) -> M:
    try:
        return model.model_validate(fields, context=ruleset)
    except ValidationError as error:
        faults = (f"{where}: {'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise ContentError("\n".join(faults)) from None


def faults_in(error: ValidationError, model: type[Content], file: str, entry: Address) -> Iterator[Fault]:
    found = error.errors(include_url=False)
    # A list whose entries are faulty is also reported as too short.
    above = {each["loc"][:depth] for each in found for depth in range(len(each["loc"]))}
    for each in found:
        address, message = each["loc"], complaint(each)
        if each["type"] == "extra_forbidden":
            message = unknown("field", str(address[-1]), _keys_at(model, address[:-1]))
        elif each["type"] == "literal_error" and isinstance(each["input"], str):
            message += _suggestion(each["input"], re.findall("'([^']*)'", message))
        if each["type"] != "too_short" or address not in above:
            yield Fault(file, (*entry, *address), message)


def table_in(annotation: object) -> type[Content] | None:
    """The kind of table that a field of this type holds, or holds several of."""
    if isinstance(annotation, type) and not get_args(annotation) and issubclass(annotation, Content):
        return annotation
    return next(filter(None, map(table_in, get_args(annotation))), None)


def _keys_at(model: type[Content], address: Address) -> Iterable[str]:
    for step in address:
        field = model.vocabulary().get(str(step))
        model = (field and table_in(field.annotation)) or model
    return model.vocabulary()


def id_of(kind: type[Catalogued], what: str) -> AfterValidator:
    """Checks an id, in a module or a save, against the ruleset that is passed as the context."""

    def check(key: str, info: ValidationInfo) -> str:
        if key not in (known := (info.context or STANDARD)[kind]):
            raise ValueError(unknown(what, key, known))
        return key

    return AfterValidator(check)


def unknown(what: str, key: str, known: Iterable[str]) -> str:
    return f"there is no {what} called {key!r}{_suggestion(key, known)}"


def _suggestion(key: str, known: Iterable[str]) -> str:
    nearest = get_close_matches(key[:80], list(known), n=1)
    return f". Did you mean {nearest[0]!r}?" if nearest else ""


def _laid_over(base: object, added: object) -> object:
    if isinstance(base, dict) and isinstance(added, Mapping):
        return base | {key: _laid_over(base.get(key), value) for key, value in added.items()}
    if isinstance(base, list) and isinstance(added, list):
        return base + added
    return added


def _from_context(given: object, info: ValidationInfo) -> Ruleset:
    return info.context or STANDARD


# A record's link to its game's ruleset. It is not saved, but comes from the context as the record is loaded.
Carried = Annotated[Ruleset, PlainValidator(_from_context), Field(exclude=True, validate_default=True)]
