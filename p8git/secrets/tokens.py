"""Tokens of a known family."""

import re
from collections.abc import Iterator

from p8git.catalogue.families import FAMILIES
from p8git.catalogue.secrets import GENERATED
from p8git.secrets.secret import Secret, Source


def find(source: Source, anchor: str, places: list[int]) -> Iterator[Secret]:
    for family, rule in zip(FAMILIES, GENERATED, strict=True):
        for place in places if anchor in family.anchors.split() else ():
            match = re.compile(anchor + family.body).match(source.text, place)
            if match and len(set(match[0])) > 9:
                yield Secret(rule, family.name, place, match.end(), match[0])
