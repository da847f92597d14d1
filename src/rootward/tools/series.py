"""The tool for series."""

from rootward.tools.result import Name, Offset, Result, Words, has_words, page, text_of
from rootward.tools.view import View
from rootward.util.errors import InputError


def get_series(view: View, series: Name = "", containing: Words = "", offset: Offset = 0) -> Result:
    """The levels of counters, radio KPIs and unknown columns. With a series' id, its course in 24 points.

    A counter is given as its rate. Values have three digits.
    """
    from rootward.tools.curves import curves_of, points_of, summary_of  # It needs numpy, and logs do not.

    curves = curves_of(view)
    if not series:
        names = [name for name, each in curves.items() if has_words(text_of(each.about), containing)]
        return page("series", names, lambda n: {"id": n} | curves[n].about | summary_of(view, curves[n]), offset)
    if series not in curves:
        raise InputError(f'there is no such series as "{series}"', hint="get_series with no id lists them")
    return page("points", points_of(curves[series]), dict, offset, id=series, **curves[series].about)
