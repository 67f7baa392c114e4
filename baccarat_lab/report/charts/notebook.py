"""Turn a section's charts into one of Altair's. The parts are made one by one, since `from_dict` takes seconds."""

from __future__ import annotations

import altair

from .sections import Section
from .vega_lite import STYLE, Spec, as_text

_WIDTH = 340
_BESIDE = {"orient": "right", "labelLimit": 0}  # which cuts no name short


def to_altair(section: Section) -> altair.ConcatChart:
    """Return a grid of the section's charts. They share each selection, so they zoom and answer the mouse together."""
    titled = [(panel.title or section.heading, chart) for panel in section.panels for chart in panel.charts]
    selections: dict[str, Spec] = {}
    cells = []
    for cell, (title, chart) in enumerate(titled):
        layers = []
        for number, layer in enumerate(chart["layer"]):
            name = f"layer{number}_{cell}"  # as Altair would number it
            for selection in layer.get("params", ()):
                selections.setdefault(selection["name"], selection | {"views": []})["views"].append(name)
            own: Spec = {
                "name": name,
                "encoding": altair.FacetedEncoding(**_with_systems_listed_beside(layer["encoding"])),
                "params": altair.Undefined,
            }
            layers.append(altair.Chart(**layer | own))
        whole: Spec = {"layer": layers, "width": _WIDTH, "title": as_text(title)}
        cells.append(altair.LayerChart(**chart | whole))
    params = [altair.TopLevelSelectionParameter(**selection) for selection in selections.values()]
    apart: Spec = {"scale": dict.fromkeys(("color", "fill", "shape", "strokeDash"), "independent")}
    return altair.ConcatChart(concat=cells, columns=2, params=params, config=STYLE, resolve=apart)


def _with_systems_listed_beside(encoding: Spec) -> Spec:
    """Move a list of systems from above the plot to its right, since a notebook shows them all and has the width."""
    return {
        name: channel | {"legend": channel["legend"] | _BESIDE} if _lists_systems(channel) else channel
        for name, channel in encoding.items()
    }


def _lists_systems(channel: object) -> bool:
    match channel:
        case {"field": "label", "legend": dict()}:
            return True
    return False
