"""Make docs/reference/python.md from the docstrings: `python -m tests.docs.python_reference`."""

import functools
import inspect

import podium
from tests.support import ROOT

PAGE = ROOT / "docs/reference/python.md"
_HEADING = """# Python

Everything that `import podium` offers, each with the start of its docstring; `help()` gives the rest.
`python -m tests.docs.python_reference` writes this page."""
_FOR_THE_ENGINE = ("match_of_side", "side_of_row", "match_of_row", "error", "replay", "traced_replay")
_SUPPLIED = ("self", "tx", "cls", "contest", "event")  # a method's first parameter


def summary(name, thing):
    assert thing.__doc__, f"{name} needs a docstring"
    return " ".join(inspect.getdoc(thing).split("\n\n")[0].split())


def entry(name, thing, method=False):
    if isinstance(thing, property | functools.cached_property):
        return f"- `{name}`: {summary(name, thing)}"
    thing = getattr(thing, "__func__", thing)
    given = list(inspect.signature(thing).parameters.values())
    while method and given and given[0].name in _SUPPLIED:
        del given[0]
    signature = inspect.Signature([parameter.replace(annotation=parameter.empty) for parameter in given])
    return f"- `{name}{signature}`: {summary(name, thing)}"


def members(owner):
    kinds = property | functools.cached_property | classmethod | staticmethod
    return [
        entry(name, member, method=True)
        for name, member in vars(owner).items()
        if not name.startswith("_")
        and name not in _FOR_THE_ENGINE
        and (inspect.isfunction(member) or isinstance(member, kinds))
    ]


def reference():
    public = {name: getattr(podium, name) for name in podium.__all__}
    functions = [entry(name, thing) for name, thing in public.items() if not inspect.isclass(thing)]
    classes = {name: thing for name, thing in public.items() if inspect.isclass(thing)}
    errors = [name for name, kind in classes.items() if issubclass(kind, Exception)]
    parts = [_HEADING, "## Functions", "\n".join(functions)]
    for name, kind in classes.items():
        if name not in errors:
            parts += [f"## {name}", summary(name, kind), "\n".join(members(kind))]
    parts += ["## Errors", "\n".join(f"- `{name}`: {summary(name, classes[name])}" for name in errors)]
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
