# The extension is private: the typed functions of this package are its only callers.
from typing import Any

def __getattr__(name: str) -> Any: ...
