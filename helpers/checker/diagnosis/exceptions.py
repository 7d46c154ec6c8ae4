"""Explain an exception from the expression that raised it and from its operands, never from its message."""

import ast
import math
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np

from ..runtime.introspection import get_span, parse_file
from ..runtime.runner import Runner
from ..verdict import CheckFailure

SCALAR_FUNCTIONS = [int, float, round, *filter(callable, vars(math).values())]
POWER_CAUSE = "You use ^. In Python it is not a power: the power operator is **."
CONDITION_CAUSE = (
    "You give a whole array where Python needs one True or False: if, and, or, not and a < x < b "
    "do not work entry by entry. Around & and |, comparisons need parentheses."
)
INSTRUCTION_BYTES = 2  # `tb_lasti` counts bytes, and `co_positions` counts instructions

type Evaluate = Callable[[ast.expr], Any]


def diagnose_exception(runner: Runner, error: BaseException) -> tuple[str, str] | None:
    """Return (mistake_id, cause), or None if the operands do not show why `error` was raised."""
    if (step := runner.find_last_step(error)) is None:
        return None
    if isinstance(error, NameError) and not isinstance(error, UnboundLocalError):
        return (
            "undefined_name",
            f"You use {error.name}, which is not defined. Check its spelling, and your imports.",
        )
    if isinstance(error, RecursionError):
        return "infinite_recursion", "Your function calls itself without end."

    frame = step.tb_frame
    span = next(islice(frame.f_code.co_positions(), step.tb_lasti // INSTRUCTION_BYTES, None))
    tree, variables = parse_file(frame.f_code.co_filename), frame.f_globals | dict(frame.f_locals)

    def evaluate(node: ast.expr) -> Any:
        return runner.execute(eval, ast.unparse(node), variables)

    for parent in ast.walk(tree):
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.expr | ast.stmt) and get_span(node) == span:
                with suppress(CheckFailure, TypeError, ValueError):  # an operand may fail too
                    if isinstance(error, ValueError) and _tests_array(node, parent, evaluate):
                        return "array_as_condition", CONDITION_CAUSE
                    if diagnosis := _diagnose_operation(error, node, parent, evaluate):
                        return diagnosis
    return None


def _tests_array(node: ast.AST, parent: ast.AST, evaluate: Evaluate) -> bool:
    """Return whether `node` takes the truth value of an array of several entries."""
    match node, parent:
        case ast.Compare(left, [_, _, *_], comparators), _:
            operands = [left, *comparators[:-1]]
        case ast.BoolOp(values=values), _:
            operands = values
        case ast.UnaryOp(ast.Not(), operand), _:
            operands = [operand]
        case ast.expr(), ast.BoolOp():
            operands = [node]
        case _, ast.If(test) | ast.IfExp(test) | ast.While(test) | ast.comprehension(ifs=[test]) if (
            test is node
        ):
            operands = [test]
        case _:
            return False
    return any(isinstance(value, np.ndarray) and value.size != 1 for value in map(evaluate, operands))


def _diagnose_operation(
    error: BaseException, node: ast.AST, parent: ast.AST, evaluate: Evaluate
) -> tuple[str, str] | None:
    match node, error:
        case ast.Name(name), UnboundLocalError():
            return (
                "unassigned_variable",
                f"Your function sets {name}, but here it is read before it has a value.",
            )
        case ast.BinOp(op=ast.BitXor()) | ast.AugAssign(op=ast.BitXor()), TypeError():
            return "xor_as_power", POWER_CAUSE
        case ast.BinOp(_, ast.Div() | ast.FloorDiv(), divisor) | ast.AugAssign(
            _, ast.Div(), divisor
        ), ZeroDivisionError():
            return "division_by_zero", f"You divide by {ast.unparse(divisor)}, which is 0 here."
        case ast.BinOp(op=ast.BitAnd() | ast.BitOr()), TypeError() if isinstance(parent, ast.Compare):
            cause = "Python applies & and | before the comparisons, unless each comparison has parentheses."
            return "operator_precedence", cause
        case ast.Attribute(owner), AttributeError() if evaluate(owner) is None:
            return "none_value", f"Your {ast.unparse(owner)} is None here."
        case (
            ast.Subscript(slice=index)
            | ast.Call(ast.Attribute(attr="at"), [_, index, _])
            | ast.Call(ast.Attribute(attr="bincount"), [index, *_]),
            IndexError() | TypeError(),
        ):
            for part in index.elts if isinstance(index, ast.Tuple) else [index]:
                if not isinstance(part, ast.Slice) and np.asarray(evaluate(part)).dtype.kind == "f":
                    return (
                        "float_index",
                        f"Your index {ast.unparse(part)} is a float. An index must be an int.",
                    )
        case ast.Call(callee, arguments), TypeError() | ValueError():
            return _diagnose_call(callee, arguments, evaluate)
    return None


def _diagnose_call(callee: ast.expr, arguments: list[ast.expr], evaluate: Evaluate) -> tuple[str, str] | None:
    function, name = evaluate(callee), ast.unparse(callee)
    if function in (np.min, np.max) and len(arguments) == 2 and not isinstance(evaluate(arguments[1]), int):
        cause = f"Your {name} takes {ast.unparse(arguments[1])} for an axis. It does not compare two values."
        return "value_as_axis", cause
    takes_scalars = function in SCALAR_FUNCTIONS or (function in (min, max) and len(arguments) > 1)
    if takes_scalars and any(np.ndim(evaluate(argument)) for argument in arguments):
        cause = f"You give an array to {name}, which needs one number. NumPy has the operations for arrays."
        return "array_as_scalar", cause
    return None
