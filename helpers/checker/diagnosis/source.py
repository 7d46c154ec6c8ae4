"""A function's source in a normal form, one statement a line, to which edits are applied as text."""

import ast
import copy
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import FunctionType

from ..runtime.introspection import find_definition

type Node = ast.expr | ast.stmt


@dataclass(frozen=True)
class Edit:
    """A candidate repair. `source` is the whole edited function, and `node` is where it differs."""

    kind: str
    node: Node
    source: str


class FunctionSource:
    def __init__(self, function: FunctionType, definition: ast.FunctionDef) -> None:
        self.function = function
        self.text = ast.unparse(definition)
        self.lines = self.text.split("\n")
        self.tree = ast.parse(self.text).body[0]
        pairs = zip(ast.walk(self.tree), ast.walk(definition), strict=True)
        self.original_lines = {new: old.lineno for new, old in pairs if isinstance(old, ast.expr | ast.stmt)}
        self.parents = {
            child: parent for parent in ast.walk(self.tree) for child in ast.iter_child_nodes(parent)
        }
        self.parameters = [parameter.arg for parameter in definition.args.args]

    @classmethod
    def load(cls, function: FunctionType) -> FunctionSource | None:
        """Return None if `function` has no source, or is a closure, which cannot be compiled alone."""
        if (original := find_definition(function)) is None or function.__closure__:
            return None
        original = copy.deepcopy(original)
        if isinstance(original, ast.Lambda):
            body: list[ast.stmt] = [ast.copy_location(ast.Return(original.body), original.body)]
        else:
            body = [_Simplifier().visit(statement) for statement in original.body]
        signature = original.args
        signature.defaults, signature.kw_defaults = [], [None] * len(signature.kwonlyargs)
        definition = ast.copy_location(ast.FunctionDef("edited", signature, body), original)
        return cls(function, _Simplifier().generic_visit(definition))  # type: ignore[arg-type]

    @cached_property
    def statements(self) -> list[ast.stmt]:
        statements = (node for node in ast.walk(self.tree) if isinstance(node, ast.stmt))
        return sorted(
            (s for s in statements if s is not self.tree and not isinstance(s, ast.Pass)),
            key=lambda s: s.lineno,
        )

    @cached_property
    def first_bindings(self) -> dict[str, int]:
        """The line on which each local variable first gets a value."""
        lines: dict[str, int] = {}
        for node in ast.walk(self.tree):
            match node:
                case ast.arg(name) | ast.Name(name, ast.Store()) | ast.FunctionDef(name) if (
                    node is not self.tree
                ):
                    lines[name] = min(lines.get(name, node.lineno), node.lineno)
        return lines

    def list_variables(self, node: Node) -> list[str]:
        """Return the local variables that may have a value at `node`."""
        return [name for name, line in self.first_bindings.items() if line <= node.lineno and name != "_"]

    def list_statements_after_results(self, result_count: int) -> list[ast.stmt]:
        """Return the statements below the last assignment of the first `result_count` returned variables."""
        match self.statements[-1:]:
            case [ast.Return(ast.Tuple(results))]:
                names = {self.get_text(result) for result in results[:result_count]}
                stores = (
                    n for n in ast.walk(self.tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
                )
                last_line = max((store.lineno for store in stores if store.id in names), default=0)
                return [statement for statement in self.statements if statement.lineno > last_line]
        return self.statements

    def get_text(self, node: ast.expr) -> str:
        return self.rewrite_node(node, {})

    def rewrite_node(self, node: Node, replacements: Mapping[ast.expr, str]) -> str:
        """Return the first line of `node`, with each descendant in `replacements` replaced by its text."""
        line = self.lines[node.lineno - 1].encode()  # column offsets count bytes
        pieces, start = [], node.col_offset
        for child in sorted(replacements, key=lambda child: child.col_offset):
            pieces += [line[start : child.col_offset].decode(), replacements[child]]
            start = child.end_col_offset or start
        end = node.end_col_offset if node.end_lineno == node.lineno else None
        return "".join([*pieces, line[start:end].decode()])

    def replace_node(self, node: Node, text: str) -> str:
        """Return the function's source with `text` in place of `node`, which is on one line."""
        line = self.lines[node.lineno - 1].encode()
        end = node.end_col_offset if node.end_lineno == node.lineno else len(line)
        edited = line[: node.col_offset].decode() + text + line[end:].decode()
        return "\n".join([*self.lines[: node.lineno - 1], edited, *self.lines[node.lineno :]])

    def walk_expressions(self, statement: ast.AST) -> Iterator[ast.expr]:
        """Yield the expressions of `statement`, without those of the statements nested in it."""
        for child in ast.iter_child_nodes(statement):
            if not isinstance(child, ast.stmt | ast.JoinedStr | ast.TemplateStr | ast.pattern):
                if isinstance(child, ast.expr):
                    yield child
                yield from self.walk_expressions(child)


class _Simplifier(ast.NodeTransformer):
    """Removes what cannot change a result, and would slow down each compilation."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        match node.value:
            case ast.Constant() | ast.Call(ast.Name("print")):
                return ast.copy_location(ast.Pass(), node)
        return node

    def visit_If(self, node: ast.If) -> ast.AST:
        if any(isinstance(name, ast.Name) and name.id == "flag" for name in ast.walk(node.test)):
            returns: list[ast.stmt] = [
                statement for statement in node.body if isinstance(statement, ast.Return)
            ]
            node.body = [ast.copy_location(ast.Pass(), node), *returns]  # the sheet's picture
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.annotation = None
        return node
