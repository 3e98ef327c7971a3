"""Files whose own name is all that marks their content as secret."""

import re
from collections.abc import Iterator

from p8git.checks.secrets.filetypes import is_sample
from p8git.checks.secrets.names import grade
from p8git.checks.secrets.rules import NAMED, PASSWORD
from p8git.checks.secrets.secret import Secret, Source
from p8git.checks.secrets.values import is_password, is_secret


def bare_secrets(source: Source) -> Iterator[Secret]:
    name = source.path.rpartition("/")[2]
    if "pgpass" in name:
        for row in re.finditer(r"(?m)^(?!#)(?:[^:\n]*+:){4}(\S+)$", source.text):
            if is_password(row[1], certain=True):
                yield Secret(PASSWORD, "Password", *row.span(1), row[1])
    elif (found := grade(name.removesuffix(".txt"))) and not is_sample(source.path):
        whole = re.fullmatch(r"\s*+(\S{8,500})\s*+", source.text)
        if whole and "=" not in whole[1].rstrip("=") and is_secret(whole[1], found):
            yield Secret(NAMED, "Key or token", *whole.span(1), whole[1])
