"""What GitHub lets the verdict's Markdown add: links, and the decisions that a change records."""

import os
from functools import cache
from urllib.parse import quote

from p8git.checks.secrets.masking import mask
from p8git.core.chain import store
from p8git.core.findings import Finding
from p8git.core.git.change import Change
from p8git.core.git.snapshot import Tree
from p8git.core.law.law import Law
from p8git.surfaces.github.job import Job
from p8git.surfaces.output.markdown import Entry, Page


def page_for(change: Change, law: Law, job: Job) -> Page:
    @cache  # fitting the comment to its limit asks for each link many times
    def link(finding: Finding) -> str | None:
        return _link(change, job, finding.path, finding.line, finding.commit)

    chain = store.chain_path(change.head, law)
    added = [
        Entry(entry.id, mask(entry.title, law), _link(change, job, chain, entry.line, None))
        for entry in store.unpublished(change, law)
    ]
    return Page(link, added, run_url=job.run_url)


def _link(
    change: Change, job: Job, path: str | None, line: int | None, commit: str | None
) -> str | None:
    if job.home is None:
        return None
    # A deleted file is shown as it was.
    for snapshot in (Tree(change.repo, commit) if commit else change.head, change.base):
        if path and snapshot.blob(path):
            # Without `plain`, a Markdown file is rendered and has no lines to point at.
            anchor = f"?plain=1#L{line}" if line else ""
            return f"{job.home}/blob/{snapshot.commit}/{quote(os.fsencode(path))}{anchor}"
    return commit and f"{job.home}/commit/{commit}"
