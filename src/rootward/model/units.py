"""A measured value as an engineer writes it."""

from rootward.model.series import Unit


def amount(value: float, unit: Unit) -> str:
    if unit == "state":
        return "up" if value >= 0.5 else "down"
    if unit == "share":
        return f"{_digits(100 * value, 2)}%"
    if unit == "seconds":
        return f"{_digits(1000 * value, 3)} ms" if value < 1 else f"{_digits(value, 3)} s"
    if unit == "bit/s":
        power = sum(value >= 1000**each for each in range(1, 5))
        return f"{_digits(value / 1000**power, 3)} {' kMGT'[power].strip()}bit/s"
    if unit == "per_second":
        return f"{_digits(value, 2)} a second"
    return f"{value:,.0f}" if unit == "number" else f"{value:.1f} {unit}"


def _digits(value: float, significant: int) -> str:
    """With no exponent."""
    return f"{float(f'{value:.{significant}g}'):,.8f}".rstrip("0").rstrip(".")
