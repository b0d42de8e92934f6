"""Formal concept analysis, and facts as formal contexts."""

from thesaurus.errors import ThesaurusError, TooLarge
lazy from thesaurus.concepts import Concept
lazy from thesaurus.context import Context, Implication
lazy from thesaurus.formats.cxt import read_context

__all__ = ["Concept", "Context", "Implication", "ThesaurusError", "TooLarge", "read_context"]
