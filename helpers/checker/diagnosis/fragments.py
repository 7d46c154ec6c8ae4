"""Replace one expression by a part of the reference solution, for a mistake of more than one token."""

import ast
import copy
from collections.abc import Iterator

from ..runtime.introspection import Function, find_definition, get_namespace
from .expression_edits import is_value
from .source import Edit, FunctionSource

FRAGMENTS_VARIABLE = "__fragments__"


def compile_fragments(reference: Function, parameters: tuple[str, ...]) -> list[Function]:
    """Return each proper subexpression of `reference` as a function of `parameters`."""
    if not isinstance(definition := find_definition(reference), ast.FunctionDef):
        return []
    inliner, texts = _Inliner(), dict[str, None]()
    assigned = [
        n.id for n in ast.walk(definition) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    ]
    for statement in definition.body:
        if not isinstance(statement, ast.Assign | ast.Return) or statement.value is None:
            continue
        value = inliner.visit(copy.deepcopy(statement.value))
        for node in ast.walk(value):
            names = {child.id for child in ast.walk(node) if isinstance(child, ast.Name)}
            is_formula = isinstance(node, ast.BinOp | ast.Call | ast.Compare | ast.Subscript | ast.IfExp)
            is_result = isinstance(statement, ast.Return) and node in _list_conversions(value)
            if is_formula and not is_result and names & set(parameters):
                texts[ast.unparse(node)] = None
        match statement:
            case ast.Assign([ast.Name(name)]) if assigned.count(name) == 1:
                inliner.values[name] = value
    namespace = get_namespace(reference) | {"__name__": "fragments"}  # or the monitor would report BORROWED
    return [eval(f"lambda {', '.join(parameters)}: {text}", namespace) for text in texts]


def _list_conversions(node: ast.expr) -> list[ast.expr]:
    """Return `node`, and x too if it is int(x) or float(x)."""
    match node:
        case ast.Call(ast.Name("int" | "float"), [argument]):
            return [node, argument]
    return [node]


class _Inliner(ast.NodeTransformer):
    def __init__(self) -> None:
        self.values: dict[str, ast.expr] = {}

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.values.get(node.id, node)


def insert_fragments(
    source: FunctionSource, statement: ast.stmt, fragment_count: int, parameter_count: int
) -> Iterator[Edit]:
    calls = [
        f"{FRAGMENTS_VARIABLE}[{index}]({', '.join(source.parameters[:parameter_count])})"
        for index in range(fragment_count)
    ]
    for node in source.walk_expressions(statement) if not isinstance(statement, ast.For) else ():
        if (
            is_value(source, node)
            and not isinstance(node, ast.Constant)
            and not _bypasses_variable(source, node)
        ):
            yield from (Edit("formula", node, source.replace_node(node, call)) for call in calls)
    if isinstance(statement, ast.Return) and (value := statement.value):
        for call in calls:
            yield Edit("term", value, source.replace_node(value, f"({source.get_text(value)}) + {call}"))


def _bypasses_variable(source: FunctionSource, node: ast.expr) -> bool:
    """Return whether `node` reads a variable that is built in steps, or is the only reader of a variable.

    Replacing it by a fragment would bypass the lines that compute the variable, where the mistake may be.
    """
    inside = set(ast.walk(node))
    names = [
        name
        for name in ast.walk(source.tree)
        if isinstance(name, ast.Name) and name.id in source.first_bindings
    ]
    for variable in {name.id for name in names if name in inside} - set(source.parameters):
        outside = [_is_read(source, name) for name in names if name.id == variable and name not in inside]
        if outside and (outside.count(False) > 1 or not any(outside)):
            return True
    return False


def _is_read(source: FunctionSource, name: ast.Name) -> bool:
    """Return False for a write, which includes `name[i] = x` and `name.append(x)`."""
    match source.parents[name]:
        case ast.Subscript(owner, ctx=ast.Store()) | ast.Attribute(owner, "append") if owner is name:
            return False
    return isinstance(name.ctx, ast.Load)
