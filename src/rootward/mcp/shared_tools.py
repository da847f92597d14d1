"""Offers the tools of rootward.tools, each with the name of a diagnosis in the place of its view."""

import inspect
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Annotated, Any

from pydantic import Field

from rootward.mcp.answers import Answer, Answers, Named
from rootward.pipeline.investigate import Network
from rootward.pipeline.site import Site
from rootward.tools.prober import Prober
from rootward.tools.registry import TOOLS, Tool
from rootward.tools.view import View

_PROBING = ("list_probes", "probe")
_Optional = Annotated[str | None, Field(description="As an earlier answer named it. With none, it is of the site.")]


def shared_tools(site: Site, answers: Answers, network: Network | None) -> list[Callable[..., Answer]]:
    offered = (each for name, each in TOOLS.items() if network or name not in _PROBING)
    return [_by_name(each, site, answers, network if each.run.__name__ in _PROBING else None) for each in offered]


def _by_name(tool: Tool, site: Site, answers: Answers, network: Network | None) -> Callable[..., Answer]:
    def called(diagnosis: str | None = None, **arguments: Any) -> Answer:
        with answers.turn, ExitStack() as stack:
            view = answers[diagnosis].view if diagnosis else View(site.knowledge, site.base.topology)
            if network:
                view.prober = Prober(*network())
                stack.enter_context(closing(view.prober.transport))
            return tool.run(view, **arguments).to_dict()

    by_keyword = inspect.Parameter.KEYWORD_ONLY
    own = inspect.Parameter("diagnosis", by_keyword, annotation=Named)
    parameters = [own if tool.needs_a_diagnosis else own.replace(annotation=_Optional, default=None)]
    parameters += [each.replace(kind=by_keyword) for each in tool.parameters]
    called.__name__, called.__doc__ = tool.run.__name__, tool.run.__doc__
    vars(called)["__signature__"] = inspect.Signature(parameters, return_annotation=Answer)
    called.__annotations__ = {each.name: each.annotation for each in parameters} | {"return": Answer}
    return called
