"""Running auditors on a change, and turning their answers into findings."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from p8git.checks.secrets.masking import mask
from p8git.core.errors import CannotJudge, nearest
from p8git.core.findings import SEVERITIES, Finding, Outcome
from p8git.core.git.change import Change
from p8git.core.git.snapshot import Blob, Disk
from p8git.core.law import auditors
from p8git.core.law.auditors import Auditor
from p8git.core.law.config import chosen_severity
from p8git.core.law.law import Law
from p8git.core.law.patterns import path_matcher
from p8git.core.problems import InvalidFile
from p8git.core.text import counted
from p8git.judge import settle
from p8git.judge.policy import audit_is_binding
from p8git.judge.receipts import evidence
from p8git.runs import processes
from p8git.runs.audit import prompt, rules
from p8git.runs.audit.diffs import Patch
from p8git.runs.audit.prompt import Brief, Prompt
from p8git.runs.audit.questions import MAX_QUESTIONS
from p8git.runs.audit.quotes import locate
from p8git.runs.models import answers, asking

_BUILT_IN_FOLDER = os.path.join(os.path.dirname(__file__), "auditors")
_RULES = {"blocker": rules.BLOCKER, "warning": rules.CONCERN, "note": rules.REMARK}
_MAX_FINDINGS = 30  # from one auditor
_MAX_WORDS = 800  # characters of a model's own text, in one field


def audit(
    change: Change,
    law: Law,
    brief: Brief,
    *,
    deep: bool = False,
    names: Sequence[str] = (),
    model: str | None = None,
    timeout: float | None = None,
    progress: Callable[[str], None] | None = None,
    stop: Callable[[], bool] = lambda: False,
) -> Outcome:
    """Run the auditors of the pair or the deep audit, or those in `names`, side by side.

    None sees another's answer. The findings have the law's severities.
    """
    chosen, failures = choose(change, law, deep=deep, names=names)
    using = {a.name: model or asking.for_role(law, a.name, a.model) for a in chosen}
    if model:
        asking.named(law, model)
    if not change.files:
        return Outcome(not_run="nothing has changed")
    if not chosen and not failures:
        return Outcome(not_run="no auditor applies to these files")

    if chosen_severity(law.config, rules.QUESTION.id) == "off":
        brief = brief._replace(exchange=brief.exchange._replace(is_open=False))
    patches, prompts = prepare(change, law, brief, chosen)
    if progress:
        progress(f"p8: auditing: {', '.join(f'{a} ({m})' for a, m in using.items())}")
    found, asked = [], list(brief.exchange.findings())
    for name, reply in _ask_all(law, change.repo.root, prompts, using, timeout, stop).items():
        items = sorted(reply.items["findings"], key=lambda i: list(_RULES).index(i["severity"]))
        found += [_finding(name, item, patches, law) for item in items[:_MAX_FINDINGS]]
        for item in reply.items.get("questions", [])[:MAX_QUESTIONS]:
            asked.append(_question(name, _words(item["question"], law), brief))
        if reply.problem:
            failures[name] = reply.problem
    found = [*_merge(found), *asked]

    unfinished = rules.REQUIRED if audit_is_binding(law) else rules.NOT_AUDITED
    for name, problem in failures.items():
        found.append(unfinished.finding(f"not audited by '{name}': {problem.rstrip('.')}."))
    left_out = {item.path: item for made in prompts.values() for item in made.left_out}
    if any(made.partial for made in prompts.values()):
        listed = "; ".join(f"{path}, {why}" for path, why in list(left_out.values())[:5])
        message = f"the audit left out some of {counted(len(left_out), 'input')}: {listed}."
        found.append(rules.PARTIAL.finding(message))
    return Outcome(settle(found, law), list(left_out.values()))


def choose(
    change: Change, law: Law, *, deep: bool, names: Sequence[str] = ()
) -> tuple[list[Auditor], dict[str, str]]:
    """The auditors to run, and the fault of each whose file is broken."""
    files = _files(law)
    for name in names:
        if name not in files:
            hint = nearest(name, list(files)) or f" The auditors are {', '.join(files)}."
            raise CannotJudge(f"the law in force has no auditor '{name}'.{hint}")
    chosen, broken = [], {}
    for name in dict.fromkeys(names or files):
        try:
            auditor = auditors.read(*files[name])
        except InvalidFile as error:
            broken[name] = str(error)
            continue
        matches = path_matcher(auditor.paths)
        applies = not auditor.paths or any(matches(file.path) for file in change.files)
        if names or (applies and ("deep" if deep else "pair") in auditor.audits):
            chosen.append(auditor)
    return chosen, broken


def prepare(
    change: Change, law: Law, brief: Brief, chosen: Sequence[Auditor]
) -> tuple[Sequence[Patch], dict[str, Prompt]]:
    """The change's patches, and each auditor's prompt."""
    if brief.receipts is None:
        brief = brief._replace(receipts=evidence(change, law).receipts)
    material = prompt.gather(change, law, brief)
    budget = law.config["audit"]["budget"]
    return material.patches, {a.name: prompt.build(a, material, budget) for a in chosen}


def _files(law: Law) -> dict[str, tuple[Blob, str]]:
    """Each auditor's file by name. A team's own takes the place of a built-in one."""
    own = law.snapshot.files(auditors.AUDITOR_ROOT)
    files = Disk(_BUILT_IN_FOLDER).files() | {
        p: b for p, b in own.items() if auditors.is_auditor(p)
    }
    return {auditors.name_of(path): (blob, path) for path, blob in files.items()}


def _ask_all(
    law: Law,
    cwd: str,
    prompts: dict[str, Prompt],
    using: dict[str, str],
    timeout: float | None,
    stop: Callable[[], bool],
) -> dict[str, answers.Reply]:
    over = threading.Event()

    def stopped() -> bool:
        return over.is_set() or stop()

    def ask(name: str) -> answers.Reply:
        text = prompts[name].text
        try:
            return answers.request(
                law, using[name], text, "audit-answer", cwd=cwd, timeout=timeout, stop=stopped
            )
        except CannotJudge as error:  # the other auditors' findings still count
            return answers.Reply({"findings": []}, str(error))

    with processes.exit_on_sigterm(), ThreadPoolExecutor(len(prompts) or 1) as pool:
        try:
            return dict(zip(prompts, pool.map(ask, prompts), strict=True))
        finally:
            over.set()  # Ctrl-C reaches only this thread


def _words(text: str, law: Law) -> str:
    return " ".join(mask(text, law).split())[:_MAX_WORDS]


def _question(auditor: str, words: str, brief: Brief) -> Finding:
    if brief.exchange.may_ask:
        return rules.QUESTION.finding(f"{auditor}: {words}")
    return rules.REMARK.finding(f"{auditor}: {words} (A question, which was put to nobody.)")


def _finding(auditor: str, item: dict[str, Any], patches: Sequence[Patch], law: Law) -> Finding:
    problem, fix = (_words(item.get(key) or "", law) for key in ("problem", "fix"))
    message = f"{auditor}: {problem}"
    # An agent CLI may have read the file itself, and so quote it unmasked.
    quote = mask(item.get("evidence") or "", law)
    if place := locate(quote, item.get("path") or "", patches):
        path, line = place
        rule = _RULES[item["severity"]]
        if fix and rule is not rules.REMARK:
            fix = f"{fix.rstrip('.')}. {rules.IF_WRONG}"
        excerpt = f"(removed) {line.text.strip()}" if line.mark == "-" else line.text
        return rule.finding(message, path=path, line=line.number, excerpt=excerpt, fix=fix)
    if item["severity"] != "note":
        message += f" (Given as a {item['severity']}, but its evidence is not in the change.)"
    known = next((patch.path for patch in patches if patch.path == item.get("path")), None)
    return rules.REMARK.finding(message, path=known, fix=fix)


def _merge(findings: Iterable[Finding]) -> list[Finding]:
    """Findings on one line become one, as grave as the gravest, that says all they said."""
    groups: dict[object, list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity)):
        words = finding.message.partition(": ")[2]
        place = (finding.path, finding.line, finding.excerpt) if finding.line else words
        groups.setdefault(place, []).append(finding)
    merged = []
    for group in groups.values():
        speakers: dict[str, dict[str, None]] = {}
        for auditor, _, words in (finding.message.partition(": ") for finding in group):
            speakers.setdefault(words, {})[auditor] = None
        said = (f"{', '.join(names)}: {words}" for words, names in speakers.items())
        merged.append(group[0]._replace(message=" | ".join(said)))
    return merged
