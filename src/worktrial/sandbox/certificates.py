"""Puts off reading the public root certificates until a TLS connection needs them.

HTTP clients read them as they are made, at some 40 ms each, though a trial's model and tools are on plain loopback.
nursery.py loads this by path.
"""

from __future__ import annotations

import os
import threading
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any

_NEED_CERTIFICATES = ("_wrap_socket", "_wrap_bio", "get_ca_certs", "cert_store_stats")
"""Every connection starts with one of the first two."""


def put_off_loading(ssl: Any) -> None:
    # truststore may have put a class of its own in the module, which hands its work to the standard one.
    context_class = next(kind for kind in ssl.SSLContext.__mro__ if kind.__module__ == "ssl")
    load = context_class.load_verify_locations
    system_bundle = ssl.get_default_verify_paths().cafile
    owed: weakref.WeakKeyDictionary[Any, list[tuple[str | None, str | None]]] = weakref.WeakKeyDictionary()
    loading = threading.RLock()

    def is_public_bundle(file: Any) -> bool:
        """Any other file is read at once, since it may be faulty, or gone by the time of the connection."""
        is_public = isinstance(file, str) and (file == system_bundle or file.endswith("/certifi/cacert.pem"))
        return is_public and Path(file).is_absolute() and os.access(file, os.R_OK)

    def load_verify_locations(context: Any, cafile: Any = None, capath: Any = None, cadata: Any = None) -> None:
        if is_public_bundle(cafile) and capath is None and cadata is None:
            owed.setdefault(context, []).append((cafile, None))
        else:
            load(context, cafile, capath, cadata)

    def set_default_verify_paths(context: Any) -> None:
        defaults = ssl.get_default_verify_paths()
        if is_public_bundle(defaults.cafile):
            owed.setdefault(context, []).append((defaults.cafile, defaults.capath))
        else:
            load_defaults(context)

    def after_loading(method: Callable[..., Any]) -> Callable[..., Any]:
        def loaded_first(context: Any, *arguments: Any, **options: Any) -> Any:
            with loading:
                for file, folder in owed.pop(context, ()):
                    load(context, file, folder)
            return method(context, *arguments, **options)

        return loaded_first

    load_defaults = context_class.set_default_verify_paths
    context_class.load_verify_locations = load_verify_locations
    context_class.set_default_verify_paths = set_default_verify_paths
    for name in _NEED_CERTIFICATES:
        setattr(context_class, name, after_loading(getattr(context_class, name)))
