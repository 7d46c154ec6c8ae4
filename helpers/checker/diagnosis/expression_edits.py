"""Small edits to one expression. Each generator yields (kind, replacement text)."""

import ast
from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations, product

from .source import FunctionSource

type Replacements = Iterator[tuple[str, str]]

OPERATORS: dict[type, str] = {
    **{
        ast.Add: "+",
        ast.Sub: "-",
        ast.Mult: "*",
        ast.Div: "/",
        ast.FloorDiv: "//",
        ast.Mod: "%",
        ast.Pow: "**",
    },
    **{ast.MatMult: "@", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.And: "and", ast.Or: "or"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in"},
}
ARITHMETIC_OPERATORS = "+", "-", "*", "/", "//", "**"
LOGICAL_OPERATORS = "&", "|", "and", "or"
COMPARISONS = "<", "<=", ">", ">=", "==", "!="
# A call to a member of a family is tried with each other member.
FUNCTION_FAMILIES = [
    "np.sum np.mean np.max np.min np.size len sum max min np.median np.prod np.count_nonzero np.any np.all"
    " np.average np.cumsum np.std np.var np.argmin np.argmax",
    "np.minimum np.maximum min max np.min np.max",
    "np.floor np.ceil np.round int float round np.trunc np.rint np.sign math.floor math.ceil",
    "np.log np.exp np.sqrt np.square np.abs np.log2 np.log10 np.log1p np.expm1",
    "np.zeros np.ones np.empty np.zeros_like np.ones_like",
    "np.sort np.argsort np.unique sorted set list",
    "math.comb math.perm",
    "np.logical_and np.logical_or",
    "np.dot np.multiply np.outer",
]
METHOD_FAMILIES = [
    "random uniform rand normal randn standard_normal integers randint",
    "items keys values",
    "append extend",
    "pmf cdf sf",
    "sum mean max min argmin argmax any all prod std var cumsum",
]
KEYWORDS = {
    "axis=0 axis=1 axis=-1": "sum mean max min argmin argmax any all sort argsort concatenate stack norm",
    "range=[[0,1],[0,1]]": "histogram2d",
    "range=(0,1)": "histogram",
    "indexing='ij'": "meshgrid",
    "dtype=float dtype=int": "zeros ones zeros_like ones_like empty_like full full_like array asarray",
    "replace=False": "choice",
}
CONSTANTS = "0", "1", "2", "0.5", "-1"
COMMON_WRAPPERS = {
    "sign": ["-{}"],
    "absolute_value": ["np.abs({})"],
    "off_by_one": ["{} + 1", "{} - 1"],
    "exponent": ["{} ** 2"],
    "factor": ["2 * {}", "{} / 2"],
}
OTHER_WRAPPERS = {
    "sign": ["1 - {}", "np.logical_not({})"],
    "exponent": ["np.sqrt({})"],
    "factor": ["1 / {}"],
    "missing_step": [
        *(
            "np.log({})",
            "np.exp({})",
            "np.floor({})",
            "np.ceil({})",
            "np.sum({})",
            "np.mean({})",
            "np.min({})",
        ),
        *("len({})", "set({})", "2 * {} - 1", "1 * ({} > 0)", "int({})", "np.asarray({}).astype(int)"),
        *("np.array({})", "1.0 * {}", "{}.items()", "np.ravel({})"),
    ],
    "index": ["{}.T", "{}[0]", "{}[1]", "{}[:, None]"],
}


def is_value(source: FunctionSource, node: ast.expr) -> bool:
    """Return whether `node` is data that an expression could replace: not a target, a module or a callee."""
    if isinstance(node, ast.Slice | ast.Starred | ast.Lambda) or isinstance(
        getattr(node, "ctx", None), ast.Store
    ):
        return False
    match source.parents[node]:
        case ast.Call(callee) if callee is node:
            return False
        case ast.Attribute() if isinstance(root := _find_root(node), ast.Name) and not isinstance(
            node, ast.Call
        ):
            return root.id in source.first_bindings
        case ast.Expr() | ast.Subscript(ctx=ast.Store()) if isinstance(node, ast.Call | ast.Tuple):
            return False
    return not (isinstance(node, ast.Tuple) and any(isinstance(item, ast.Slice) for item in node.elts))


def _find_root(node: ast.expr) -> ast.expr:
    return _find_root(node.value) if isinstance(node, ast.Attribute) else node


def _enclose(source: FunctionSource, node: ast.expr) -> str:
    text = source.get_text(node)
    return text if isinstance(node, ast.Name | ast.Slice | ast.Starred) else f"({text})"


def replace_operators(source: FunctionSource, node: ast.expr) -> Replacements:
    match node:
        case ast.BinOp(left, operator, right):
            is_logical = isinstance(operator, ast.BitAnd | ast.BitOr)
            symbols = LOGICAL_OPERATORS if is_logical else (*ARITHMETIC_OPERATORS, "@", "&")
            for symbol in symbols:
                yield "operator", f"{_enclose(source, left)} {symbol} {_enclose(source, right)}"
            # As typed, a new operator also changes the grouping: a / p * 2 becomes a / p ** 2.
            tokens = _flatten(source, node, None)
            for index in range(1, len(tokens), 2) if len(tokens) > 3 and _is_outermost(source, node) else ():
                for symbol in ARITHMETIC_OPERATORS:
                    yield "operator", " ".join([*tokens[:index], symbol, *tokens[index + 1 :]])
        case ast.BoolOp(values=values):
            for symbol in LOGICAL_OPERATORS:
                yield "operator", f" {symbol} ".join(_enclose(source, value) for value in values)
        case ast.Compare(left, operators, comparators):
            operands = [_enclose(source, operand) for operand in [left, *comparators]]
            tokens = _interleave(operands, [OPERATORS[type(operator)] for operator in operators])
            for index in range(1, len(tokens), 2):
                for symbol in COMPARISONS:
                    yield "comparison", " ".join([*tokens[:index], symbol, *tokens[index + 1 :]])
            if len(operators) == 2:
                yield "comparison", f"({' '.join(tokens[:3])}) & ({' '.join(tokens[2:])})"


def _is_outermost(source: FunctionSource, node: ast.expr) -> bool:
    """Return False for an operand that its parent's tokens already spell out."""
    parent = source.parents[node]
    return not isinstance(parent, ast.BinOp) or _enclose(source, node) in _flatten(source, parent, None)


def _interleave(operands: list[str], symbols: list[str]) -> list[str]:
    return [operands[0], *(token for pair in zip(symbols, operands[1:], strict=True) for token in pair)]


def regroup_operands(source: FunctionSource, node: ast.expr) -> Replacements:
    """Add, remove or move one pair of parentheses. Move an operand into or out of a call."""
    if isinstance(node, ast.BinOp | ast.Compare | ast.BoolOp) and _is_outermost(source, node):
        groups = [child for child in ast.walk(node) if isinstance(child, ast.BinOp) and child is not node]
        for tokens in dict.fromkeys(tuple(_flatten(source, node, group)) for group in [None, *groups]):
            yield "parentheses", " ".join(tokens)
            for start, end in combinations(range(0, len(tokens), 2), 2):
                yield (
                    "parentheses",
                    " ".join([*tokens[:start], "(", *tokens[start : end + 1], ")", *tokens[end + 1 :]]),
                )
    if isinstance(node, ast.BinOp):
        for call in (node.left, node.right):
            if argument := _get_main_argument(source, call):
                moved = source.rewrite_node(node, {call: _enclose(source, argument)})
                yield "parentheses", source.rewrite_node(call, {argument: f"({moved})"})
    if argument := _get_main_argument(source, node):
        inner = [argument.left, argument.right] if isinstance(argument, ast.BinOp) else []
        inner += [argument.operand] if isinstance(argument, ast.UnaryOp) else []
        for operand in filter(None, [*inner, _get_main_argument(source, argument)]):
            moved = source.rewrite_node(node, {argument: _enclose(source, operand)})
            yield "parentheses", source.rewrite_node(argument, {operand: moved})


def _flatten(source: FunctionSource, node: ast.expr, opened_group: ast.expr | None) -> list[str]:
    """Return the operands and operators of `node` as written. Only `opened_group` loses its parentheses."""
    match node:
        case ast.BinOp(left, operator, right):
            operands, symbols = [left, right], [OPERATORS.get(type(operator), "+")]
        case ast.Compare(left, operators, comparators):
            operands, symbols = [left, *comparators], [OPERATORS[type(operator)] for operator in operators]
        case ast.BoolOp(boolean, values):
            operands, symbols = values, [OPERATORS[type(boolean)]] * (len(values) - 1)
        case _:
            return [_enclose(source, node)]
    tokens, line = [], source.lines[node.lineno - 1].encode()
    for operand, symbol in zip(operands, [*symbols, ""], strict=True):
        before, after = (
            line[node.col_offset : operand.col_offset],
            line[operand.end_col_offset : node.end_col_offset],
        )
        is_group = before.endswith(b"(") and after.startswith(b")") and operand is not opened_group
        tokens += [
            *([_enclose(source, operand)] if is_group else _flatten(source, operand, opened_group)),
            symbol,
        ]
    return tokens[:-1]


def _get_main_argument(source: FunctionSource, node: ast.expr) -> ast.expr | None:
    """Return x for `x.method(...)` or `function(x, ...)`."""
    match node:
        case ast.Call(ast.Attribute(owner)) if is_value(source, owner):
            return owner
        case ast.Call(args=[argument, *_]) if not isinstance(argument, ast.Starred | ast.GeneratorExp):
            return argument
    return None


def _list_operands(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Call(args=operands) | ast.Tuple(operands) | ast.List(operands) | ast.BoolOp(values=operands):
            return operands
        case ast.BinOp(first, _, second) | ast.IfExp(_, first, second) | ast.Compare(first, _, [second]):
            return [first, second]
        case ast.Subscript(ast.Subscript(slice=first), second):
            return [first, second]
    return []


def swap_operands(source: FunctionSource, node: ast.expr) -> Replacements:
    for first, second in combinations(_list_operands(node), 2):
        yield (
            "order",
            source.rewrite_node(node, {first: _enclose(source, second), second: _enclose(source, first)}),
        )


def remove_operation(source: FunctionSource, node: ast.expr) -> Replacements:
    operands = _list_operands(node)
    match node:
        case ast.UnaryOp(operand=operand):
            yield "sign", source.get_text(operand)
        case ast.Attribute(owner) | ast.Subscript(owner) | ast.Call(ast.Attribute(owner)) if is_value(
            source, owner
        ):
            operands = [owner, *operands]
    if is_value(source, node):
        for operand in operands:
            yield "extra_step", source.get_text(operand)


def replace_function(source: FunctionSource, node: ast.expr) -> Replacements:
    match node:
        case ast.Call((ast.Name(name) | ast.Attribute(attr=name)) as callee):
            is_method = isinstance(callee, ast.Attribute) and is_value(source, callee.value)
            for family in map(str.split, FUNCTION_FAMILIES):
                if not is_method and name in {member.rpartition(".")[2] for member in family}:
                    yield from (
                        ("function", source.rewrite_node(node, {callee: member})) for member in family
                    )
            for family in map(str.split, METHOD_FAMILIES):
                if isinstance(callee, ast.Attribute) and name in family:
                    owner = _enclose(source, callee.value)
                    yield from (
                        ("function", source.rewrite_node(node, {callee: f"{owner}.{m}"})) for m in family
                    )
            if not is_method:
                for variable in source.list_variables(node):
                    yield "function", source.rewrite_node(node, {callee: variable})
        case ast.Attribute(owner, "size" | "shape" | "ndim") if is_value(source, owner):
            for function in ("len", "np.size", "np.shape", "np.sum"):
                yield "function", f"{function}({source.get_text(owner)})"
        case ast.ListComp() | ast.GeneratorExp() | ast.SetComp():
            body = source.get_text(node)[1:-1]
            yield from (("collection", brackets.format(body)) for brackets in ("[{}]", "{{{}}}"))


def edit_arguments(source: FunctionSource, node: ast.expr) -> Replacements:
    """Remove one argument of a call, or add one."""
    match node:
        case ast.Call((ast.Name(name) | ast.Attribute(attr=name)) as callee):
            arguments = [
                *(_enclose(source, argument) for argument in node.args),
                *map(ast.unparse, node.keywords),
            ]
            variants = [arguments[:index] + arguments[index + 1 :] for index in range(len(arguments))]
            for keywords, functions in KEYWORDS.items():
                variants += [
                    [*arguments, keyword] for keyword in keywords.split() if name in functions.split()
                ]
            if name in ("range", "arange", "enumerate"):
                variants += [["1", *arguments], [*arguments, "1"]]
            if name in METHOD_FAMILIES[0].split():
                variants += [[*arguments, variable] for variable in source.list_variables(node)]
            yield from (
                ("arguments", f"{source.get_text(callee)}({', '.join(variant)})") for variant in variants
            )


def recombine_operands(source: FunctionSource, node: ast.expr) -> Replacements:
    """Keep the operands of an operation, and change its form."""
    match node:
        case ast.BinOp(ast.BinOp(first, operator, second), ast.Pow(), exponent):
            a, b, c = (_enclose(source, operand) for operand in (first, second, exponent))
            yield "parentheses", f"{a} ** {c} {OPERATORS.get(type(operator))} {b} ** {c}"
            yield from (("formula", f"{variable}({a}, {b})") for variable in source.parameters)
        case ast.Compare(
            left, [first_operator, second_operator], [ast.BinOp(first, operator, second), right]
        ):
            a, b, c, d = (_enclose(source, operand) for operand in (left, first, second, right))
            symbols = [OPERATORS.get(type(symbol)) for symbol in (first_operator, operator, second_operator)]
            yield "parentheses", f"({a} {symbols[0]} {b}) {symbols[1]} ({c} {symbols[2]} {d})"
        case ast.Call(callee, [ast.BinOp(first, _, second)]):
            yield (
                "arguments",
                f"{source.get_text(callee)}({source.get_text(first)}, {source.get_text(second)})",
            )
    match node:
        case (
            ast.BinOp(first, _, second)
            | ast.Subscript(first, second, ast.Load())
            | ast.Call(args=[first, second])
        ):
            a, b = _enclose(source, first), _enclose(source, second)
            templates = [
                "np.minimum({}, {})",
                "np.maximum({}, {})",
                "{} * {}",
                "{} - {}",
                "{}[{}]",
                "{} != {}",
            ]
            templates += [f"{variable}({{}}, {{}})" for variable in source.parameters]
            yield from (("formula", template.format(a, b)) for template in templates)
    if argument := _get_main_argument(source, node):
        yield from (
            ("function", template.format(_enclose(source, argument))) for template in ("2 ** {}", "{} ** 2")
        )
        for factor in filter(partial(_is_factor, source), source.walk_expressions(argument)):
            yield "parentheses", f"{_enclose(source, factor)} * {source.rewrite_node(node, {factor: '1'})}"


def extend_condition(source: FunctionSource, node: ast.expr) -> Replacements:
    """Add the missing bound of an interval."""
    match node:
        case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
            variables = source.list_variables(node)
            for value, other in permutations([_enclose(source, left), _enclose(source, right)]):
                bounds = ["0", "1", *variables, *(f"{other} + {variable}" for variable in variables)]
                for symbol, bound in product(COMPARISONS[:4], bounds):
                    yield "condition", f"{_enclose(source, node)} & ({value} {symbol} {bound})"


def replace_constant(source: FunctionSource, node: ast.expr) -> Replacements:
    match node:
        case ast.Constant(bool() as value):
            yield "number", repr(not value)
        case ast.Constant(int() | float() as value):
            numbers = [value + 1, value - 1, -value, 2 * value, value / 2, 1 - value, 10 * value, value / 10]
            if isinstance(value, float):
                numbers += [tenths / 10 for tenths in range(1, 10)]
            yield from (("number", text) for text in [*CONSTANTS, *map(repr, numbers), "np.inf"])
        case ast.Attribute(attr="inf" | "nan"):
            yield "number", "0"


def replace_variable(source: FunctionSource, node: ast.expr) -> Replacements:
    if isinstance(node, ast.Name) and (is_value(source, node) or isinstance(node.ctx, ast.Store)):
        yield from (("variable", variable) for variable in source.list_variables(node))


def wrap_value(wrappers: dict[str, list[str]], source: FunctionSource, node: ast.expr) -> Replacements:
    if is_value(source, node) and not isinstance(node, ast.Constant | ast.Tuple):
        text = _enclose(source, node)
        for kind, templates in wrappers.items():
            yield from ((kind, template.format(text)) for template in templates)


def replace_value(source: FunctionSource, node: ast.expr) -> Replacements:
    """Replace a whole value by a variable, a length or a constant."""
    if is_value(source, node):
        for variable in source.list_variables(node):
            yield "value", variable
            yield "value", f"len({variable})"
        yield from (("value", constant) for constant in CONSTANTS[:3])


def multiply_by_variable(source: FunctionSource, node: ast.expr) -> Replacements:
    if is_value(source, node) and not isinstance(node, ast.Tuple) and not _is_factor(source, node):
        for name in source.list_variables(node):
            for operation in (f"* {name}", f"/ {name}", f"/ len({name})"):
                if name != source.get_text(node):
                    yield "factor", f"{_enclose(source, node)} {operation}"


def _is_factor(source: FunctionSource, node: ast.expr) -> bool:
    """Return whether multiplying `node` is the same edit as multiplying or dividing its parent."""
    parent = source.parents[node]
    return isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Mult)


def combine_with_variable(source: FunctionSource, node: ast.expr) -> Replacements:
    """Insert a missing term, index, exponent or call, which uses one more variable."""
    if is_value(source, node) and not isinstance(node, ast.Tuple | ast.Constant):
        text = _enclose(source, node)
        for name in source.list_variables(node):
            yield from (("term", f"{text} {symbol} {name}") for symbol in "+-")
            yield from (("index", template) for template in (f"{name}[{text}]", f"{text}[{name}]"))
            yield "exponent", f"{text} ** {name}"
            yield "missing_step", f"{name}({text})"


def combine_with_formula(source: FunctionSource, node: ast.expr) -> Replacements:
    """Insert or substitute a short formula of one variable."""
    if not is_value(source, node) or isinstance(node, ast.Tuple):
        return
    text = _enclose(source, node)
    for name in source.list_variables(node):
        yield from (
            ("value", formula)
            for formula in (f"{name} ** 2", f"1 - {name}", f"{name} - 1", f"np.size({name})")
        )
        if not isinstance(node, ast.Constant) and not _is_factor(source, node):
            for operation in (f"/ {name} ** 2", f"* {name} ** 2", f"* (1 - {name})", f"/ np.sum({name})"):
                yield "factor", f"{text} {operation}"
        if isinstance(node, ast.Call):
            yield "missing_step", f"np.minimum({text}, {name} - 1)"
