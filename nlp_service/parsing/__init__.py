"""Text to dependency links, in English and Russian."""

from nlp_service.parsing.cleaning import clean_text
from nlp_service.parsing.conllu import read_conllu
from nlp_service.parsing.installation import load_parser, parser_version
from nlp_service.parsing.parser import Parser
from nlp_service.parsing.pronouns import resolve_pronouns
from nlp_service.parsing.records import Parse, Sentence, Token
from nlp_service.records import LANGUAGES, Language

__all__ = [
    "LANGUAGES",
    "Language",
    "Parse",
    "Parser",
    "Sentence",
    "Token",
    "clean_text",
    "load_parser",
    "parser_version",
    "read_conllu",
    "resolve_pronouns",
]
