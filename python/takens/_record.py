"""JSON objects, as Python users want them."""

from typing import Any


class Record(dict[str, Any]):
    """A dict whose items are also attributes. An item hides a method of the same name."""

    def __init__(self, *args: Any, **items: Any) -> None:
        super().__init__(*args, **items)
        self.__dict__ = self

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"there is no field {name!r}; the fields are {', '.join(self)}")

    def __reduce__(self) -> tuple[Any, ...]:
        return Record, (dict(self),)
