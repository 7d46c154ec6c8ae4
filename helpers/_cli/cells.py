"""Queries on notebook cells, shared by the command and the tools."""

import ast
import re
from typing import NamedTuple

from nbformat import NotebookNode
lazy from IPython.core.inputtransformer2 import TransformerManager

TEXT_PLACEHOLDER = "*Your answer: double-click here to write it.*"


class Check(NamedTuple):
    """A call of `check` or `check_number`. `name` is its first argument, without any quotes."""

    name: str
    is_number: bool


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def remove_tagged_cells(notebook: NotebookNode, tag: str) -> NotebookNode:
    """Return a shallow copy of `notebook` without the cells that have `tag`."""
    return NotebookNode({**notebook, "cells": [cell for cell in notebook.cells if not has_tag(cell, tag)]})


def list_headings(cell: NotebookNode) -> list[str]:
    """Return the text of each heading of a Markdown cell. A comment in a fenced code block is not one."""
    if cell.cell_type != "markdown":
        return []
    prose = re.sub(r"^```.*?^```", "", cell.source, flags=re.MULTILINE | re.DOTALL)
    return re.findall(r"^#+ (.+)", prose, flags=re.MULTILINE)


def make_anchor(heading: str) -> str:
    """Return JupyterLab's URL fragment for `heading`, which is the one that the notebooks link to."""
    return heading.replace(" ", "-")


def parse_cell(cell: NotebookNode) -> ast.Module:
    """Return the syntax tree of `cell`, magics included. It is empty unless the cell holds valid code."""
    try:
        return ast.parse(TransformerManager().transform_cell(cell.source) if cell.cell_type == "code" else "")
    except SyntaxError:
        return ast.parse("")


def find_checks(cell: NotebookNode) -> list[Check]:
    """Return each call of `check` or `check_number` in `cell`, with or without the prefix `helpers.`."""
    checks = []
    for node in ast.walk(parse_cell(cell)):
        match node:
            case ast.Call(ast.Name(function) | ast.Attribute(ast.Name("helpers"), function), [subject, *_]):
                if function in ("check", "check_number"):
                    name = str(subject.value) if isinstance(subject, ast.Constant) else ast.unparse(subject)
                    checks.append(Check(name, is_number=function == "check_number"))
    return checks


def find_explorer_names(cell: NotebookNode) -> list[str]:
    """Return NAME for each call `explorers.NAME(...)` in `cell`, and "Explorer" for each `Explorer(...)`."""
    names = []
    for node in ast.walk(parse_cell(cell)):
        match node:
            case ast.Call(ast.Attribute(ast.Name("explorers") | ast.Attribute(attr="explorers"), name)):
                if name.islower() or name == "Explorer":  # the other classes are controls
                    names.append(name)
            case ast.Call(ast.Name("Explorer")):
                names.append("Explorer")
    return names
