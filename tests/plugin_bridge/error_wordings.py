"""Finds the errors that can reach a page in English, each with ``{}`` for what is put into it."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = """
    irt_module/calibration.py
    thesaurus/basis.py thesaurus/context.py thesaurus/formats/glossary.py thesaurus/formats/skos.py
    thesaurus/close_by_one.py thesaurus/errors.py thesaurus/formats/limits.py
    thesaurus/formats/svg.py nlp_service/records.py nlp_service/downloads.py
    nlp_service/marking/prepared.py nlp_service/service/client.py
    plugin_bridge/errors.py plugin_bridge/facts/files.py plugin_bridge/moodle/client.py
    plugin_bridge/moodle/transport.py plugin_bridge/sync/failures.py plugin_bridge/sync/polling.py
    plugin_bridge/sync/calibration.py plugin_bridge/sync/pulling.py plugin_bridge/sync/writing.py
    plugin_bridge/files/*.py
"""
FOR_COMMANDS_ONLY = {"answers.py", "keys.py", "options.py", "outside_marks.py", "writing.py"}


def texts():
    """Each text in those files, with one place where it stands."""
    return {
        _wording(node): f"{path.relative_to(ROOT)}:{node.lineno}"
        for pattern in SOURCES.split()
        for path in sorted(ROOT.glob(pattern))
        if path.parent.name != "files" or path.name not in FOR_COMMANDS_ONLY
        for node in _texts(ast.parse(path.read_text("utf-8")))
    }


def is_error(text):
    """A sentence, or words that another message follows."""
    return bool(re.fullmatch(r"(?s).*[a-z]{3}.* .*(\.|[.:] \{\})", text))


def _texts(node):
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Call(func=ast.Name(id="_" | "gettext_noop")):
            pass
        case ast.JoinedStr() | ast.Constant(value=str()):
            yield node
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _texts(child)


def _wording(node):
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)
