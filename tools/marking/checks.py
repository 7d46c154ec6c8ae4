"""Read the call of `check` or `check_number` in a cell."""

import ast
from dataclasses import dataclass


@dataclass(frozen=True)
class CheckCall:
    function_name: str  # "check" or "check_number"
    answer: str  # an expression of the student's notebook
    exercise: str | None  # an expression of the worked notebook; None if the answer's name selects it
    is_custom: bool  # whether the notebook defines the exercise, and not the package

    @property
    def source(self) -> str:
        arguments = [self.answer, self.exercise]
        ordered = arguments if self.function_name == "check" else reversed(arguments)
        return f"{self.function_name}({', '.join(filter(None, ordered))})"


def parse_check_call(tree: ast.Module) -> CheckCall | None:
    """Return the first top-level check of `tree`, whether or not its verdict is assigned."""
    for statement in tree.body:
        call = statement.value if isinstance(statement, ast.Expr | ast.Assign) else None
        match call:
            case ast.Call(ast.Name("check" | "check_number" as name), arguments, keywords):
                values = [*arguments, *(keyword.value for keyword in keywords)]
            case _:
                continue
        match name, values:
            case "check", [answer]:
                return CheckCall(name, ast.unparse(answer), None, is_custom=False)
            case ("check", [answer, exercise]) | ("check_number", [exercise, answer]):
                is_custom = not isinstance(exercise, ast.Constant)
                return CheckCall(name, ast.unparse(answer), ast.unparse(exercise), is_custom)
        raise ValueError(f"cannot read the arguments of {ast.unparse(statement)}")
    return None
