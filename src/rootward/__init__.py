"""rootward finds the root cause of a network incident and shows its evidence.

The names in `__all__` are the whole public API. Every submodule is private and may change.
"""

TYPE_CHECKING = False  # Importing typing would lengthen the moment in which Ctrl-C gives a traceback.

if TYPE_CHECKING:
    from rootward.model.diagnosis import Diagnosis
    from rootward.pipeline.site import diagnose
    from rootward.util.errors import InputError

__all__ = ["Diagnosis", "InputError", "__version__", "diagnose"]
__version__ = "0.1.0"

_HOMES = {
    "diagnose": "rootward.pipeline.site",
    "Diagnosis": "rootward.model.diagnosis",
    "InputError": "rootward.util.errors",
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `rootward --help` starts quickly.
    if name not in _HOMES:
        raise AttributeError(f"module 'rootward' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(_HOMES[name]), name)
