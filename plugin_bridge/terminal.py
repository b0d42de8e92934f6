"""Prints lines that hold what students and teachers wrote."""

import re

import click

# An escape sequence in an answer could erase or forge the lines around it.
CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]+")


def printable(line: str) -> str:
    return CONTROLS.sub(" ", line)


def echo_line(line: str) -> None:
    click.echo(printable(line))
