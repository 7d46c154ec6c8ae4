"""Find the slider values that a caption or a lesson names, such as "least at p = 13"."""

import math
import re

from helpers.explorers import Slider

TEX_REPLACEMENTS = {
    r"\\[dt]?frac\{?(\d+?)\}?\{(\d+)\}|\\[dt]?frac(\d)(\d)": r"\1\3/\2\4",
    r"10\^\{?(-?\d)\}?": r"1e\1",
    r"\{,\}|\\,": ",",
    r"\\(?:var)?epsilon": "ε",
    r"\\omega_0": "ω₀",
    r"\\rho": "ρ",
    r"\\eta": "η",
    r"\\sigma": "σ",
    r"\\(?:[gl]eq?|approx)\b": "=",
    "−": "-",
    "[$*`]": "",
}
NUMBER = r"-?\d+(?:,\d{3})*(?:\.\d+)?(?:e-?\d+)?(?:/[1-9]\d*)?"
OPERATOR = r" ?[=≥≤≈] ?| (?:(?:is|at|of|near|(?:goes |grows )?from|(?:back |up |down )?to) )?"
SEPARATOR = r",? (?:(?:up |down |then )?to|and|or) |, "


def _parse_number(text: str) -> float:
    numerator, _, denominator = text.replace(",", "").partition("/")
    return float(numerator) / float(denominator or 1)


def find_named_values(text: str, name: str, slider: Slider) -> set[float]:
    """Return the elements of `slider.values` that `text` names.

    A value follows `name` or the last word of the label, as in "p = 10", "slope 1.65", "p from 2 to 60"
    and "l = 100, 500 or 1,000". A sample size may also be written "with 1,000 points".
    """
    for pattern, replacement in TEX_REPLACEMENTS.items():
        text = re.sub(pattern, replacement, text)
    symbols = "|".join(map(re.escape, {name, slider.label.split()[-1]}))
    phrases = re.findall(
        rf"(?<![\w\\/·])(?:{symbols})(?:{OPERATOR})({NUMBER}(?:(?:{SEPARATOR}){NUMBER})*)", text
    )
    if slider.label.startswith("sample size"):
        phrases += re.findall(rf"\b(?:[Ww]ith|to|from|sample of) ({NUMBER}) points\b", text)
    numbers = {number for phrase in phrases for number in re.findall(NUMBER, phrase)}
    return {
        value
        for number in numbers
        for value in slider.values
        if math.isclose(value, _parse_number(number)) or slider.text.format(value) == number
    }
