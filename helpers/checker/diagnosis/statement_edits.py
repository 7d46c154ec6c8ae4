"""Small edits to one statement."""

import ast
from collections.abc import Iterator
from itertools import combinations, permutations

from .source import Edit, FunctionSource


def edit_statement(source: FunctionSource, statement: ast.stmt) -> Iterator[Edit]:
    """Change the form of an assignment or of a branch, delete the statement, or swap two of its variables."""

    def replace(kind: str, text: str) -> Edit:
        return Edit(kind, statement, source.replace_node(statement, text))

    match statement:
        case ast.Assign([target], value) | ast.AugAssign(target, _, value):
            left, right = source.get_text(target), source.get_text(value)
            for symbol in ("=", "+=", "-=", "*=", "/="):
                yield replace("assignment", f"{left} {symbol} {right}")
            if isinstance(statement, ast.AugAssign):
                yield replace("assignment", f"{left} = {left} + ({right})")
            if isinstance(target, ast.Subscript):
                array, index = source.get_text(target.value), source.get_text(target.slice)
                yield replace("assignment", f"np.add.at({array}, np.s_[{index}], {right})")
            elif isinstance(statement, ast.Assign):
                for function in ("min", "max"):
                    yield replace("assignment", f"{left} = {function}({left}, {right})")
                yield replace("copy", f"{left} = np.array({right})")
                yield replace("return", f"return {right}")
        case ast.Expr(value):
            yield replace("return", f"return {source.get_text(value)}")
            for variable in source.list_variables(statement):
                yield replace("assignment", f"{variable} = {source.get_text(value)}")
        case ast.If():
            keyword, _, condition = source.rewrite_node(statement, {}).partition(" ")
            yield replace("branch", f"{'if' if keyword == 'elif' else 'elif'} {condition}")
            yield replace("branch", f"{keyword} True:")
        case ast.Break():
            yield replace("branch", "continue")
    if statement.lineno == statement.end_lineno:
        yield replace("extra_statement", "pass")

    names = [node for node in source.walk_expressions(statement) if isinstance(node, ast.Name)]
    variables = dict.fromkeys(node.id for node in names if node.id in source.first_bindings)
    for first, second in combinations(variables, 2):
        swap = {first: second, second: first}
        yield replace("order", source.rewrite_node(statement, {n: swap[n.id] for n in names if n.id in swap}))


def move_statement(source: FunctionSource, statement: ast.stmt) -> Iterator[Edit]:
    """Move the statement before or after any other, which includes indenting and dedenting it."""
    start, end = statement.lineno - 1, statement.end_lineno or statement.lineno
    block = [line[statement.col_offset :] for line in source.lines[start:end]]
    positions = {(other.lineno - 1, other.col_offset) for other in source.statements}
    positions |= {(other.end_lineno or other.lineno, other.col_offset) for other in source.statements}
    for index, column in sorted(positions):
        moved = [" " * column + line for line in block]
        if index in (start, end):
            lines, kind = [*source.lines[:start], *moved, *source.lines[end:]], "indentation"
        elif not start < index < end and (column != statement.col_offset or _is_adjacent(index, start, end)):
            lines, kind = list(source.lines), "position"
            lines[start:end] = [" " * statement.col_offset + "pass", *[""] * (end - start - 1)]
            lines[index:index] = moved
        else:
            continue
        yield Edit(kind, statement, "\n".join(lines))


def _is_adjacent(index: int, start: int, end: int) -> bool:
    return index in (start - 1, end + 1)


def reset_variable(source: FunctionSource, statement: ast.stmt) -> Iterator[Edit]:
    """Start each iteration of a loop from an empty total or list."""
    if isinstance(statement, ast.For | ast.While):
        for variable in source.list_variables(statement):
            for value in ("0", "[]"):
                yield Edit("reset", statement, _prepend_to_body(source, statement, f"{variable} = {value}"))


def insert_assignment(source: FunctionSource, statement: ast.stmt) -> Iterator[Edit]:
    """Record one variable in another when a condition holds, as a running minimum must."""
    if isinstance(statement, ast.If):
        for target, value in permutations(source.list_variables(statement), 2):
            if target not in source.parameters:
                yield Edit(
                    "missing_statement", statement, _prepend_to_body(source, statement, f"{target} = {value}")
                )


def _prepend_to_body(source: FunctionSource, statement: ast.If | ast.For | ast.While, line: str) -> str:
    header = source.rewrite_node(statement, {})
    return source.replace_node(statement, f"{header}\n{' ' * statement.body[0].col_offset}{line}")


def insert_condition(source: FunctionSource, statement: ast.stmt) -> Iterator[Edit]:
    """Filter a statement or a comprehension by an equality, or return 0 early in an empty case."""
    variables = source.list_variables(statement)
    equalities = [f"{first} == {second}" for first, second in combinations(variables, 2)]
    for node in source.walk_expressions(statement):
        if isinstance(node, ast.ListComp | ast.GeneratorExp):
            text = source.get_text(node)
            for equality in equalities:
                yield Edit(
                    "condition", node, source.replace_node(node, f"{text[:-1]} if {equality}{text[-1]}")
                )
    if statement.lineno != statement.end_lineno:
        return
    line, newline = source.rewrite_node(statement, {}), "\n" + " " * statement.col_offset
    variants = [
        f"if {test}: return 0{newline}{line}" for v in variables for test in (f"len({v}) == 0", f"{v} == 0")
    ]
    if isinstance(source.parents[statement], ast.For):
        variants += [
            f"if {test}:{newline}    {line}" for test in [*equalities, *(f"{v} > 0" for v in variables)]
        ]
    yield from (Edit("condition", statement, source.replace_node(statement, variant)) for variant in variants)
