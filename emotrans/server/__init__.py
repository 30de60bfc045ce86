"""The LibreTranslate protocol and a web page, over the public API. It needs the `server` extra."""

from emotrans.server.app import create_app
from emotrans.server.catalogue import find_models
from emotrans.server.engines import Engines
from emotrans.server.settings import Limits, Settings

__all__ = ["Engines", "Limits", "Settings", "create_app", "find_models"]
