"""What every kind of content is made from."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    ValidationInfo,
)

from rules.content.modules import ContentError
from rules.content.ruleset import STANDARD, Catalogued, Ruleset
from rules.text.mentions import Ref

M = TypeVar("M", bound=BaseModel)


class Content(BaseModel):
    """Anything written in a module. A misspelt field is an error, not a silent default."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def model_post_init(self, context: Ruleset | None) -> None:
        if context:
            vars(self)["_ruleset"] = context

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
    def catalogue(cls, ruleset: Ruleset) -> Mapping[str, Self]:
        entries: dict[str, Self] = {}
        sources = ((module, source) for module in ruleset.modules for source in module.sources(cls.section))
        for module, (file, table) in sources:
            for key, fields in table.items():
                if key in entries:
                    raise ContentError(f"{file}: {key}: this id is already taken")
                if not isinstance(fields, dict):
                    raise ContentError(f"{file}: {key}: this must be a table of fields")
                entries[key] = validated(cls, {**fields, "id": key}, ruleset, f"{file}: {key}")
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


def id_of(kind: type[Catalogued], what: str) -> AfterValidator:
    """Checks an id, in a module or a save, against the ruleset that is passed as the context."""

    def check(key: str, info: ValidationInfo) -> str:
        if key not in (known := (info.context or STANDARD)[kind]):
            raise ValueError(unknown(what, key, known))
        return key

    return AfterValidator(check)


def unknown(what: str, key: str, known: Iterable[str]) -> str:
    nearest = get_close_matches(key[:80], list(known), n=1)
    return f"there is no {what} called {key!r}" + (f". Did you mean {nearest[0]!r}?" if nearest else "")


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
