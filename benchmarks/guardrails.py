"""Every finding of the `guardrails` check on real history, to read one by one."""

import argparse

from p8git.core.git.repo import Repo
from p8git.core.showing import location
from p8git.core.text import printable
from p8git.judge.replay import replay


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", help="paths of clones, bare or not")
    parser.add_argument("--last", type=int, default=500, help="commits to judge in each")
    arguments = parser.parse_args()
    for path in arguments.repositories:
        with Repo(path) as repo:
            verdicts = replay(repo, arguments.last, only=["guardrails"]).verdicts
        for commit, verdict in verdicts.items():
            for finding in verdict.findings:
                print(commit[:8], finding.rule, printable(f"{location(finding)} {finding.message}"))
        fired = sum(bool(verdict.findings) for verdict in verdicts.values())
        print(f"{path}: findings on {fired} of {len(verdicts)} commits", flush=True)


if __name__ == "__main__":
    main()
