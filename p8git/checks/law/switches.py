"""The committed settings that switch an agent's hooks off."""

from contextlib import suppress

from p8git.core import settings
from p8git.core.git.snapshot import Snapshot
from p8git.core.law.agents import KnownAgent, switched_off
from p8git.core.problems import InvalidFile


def switches(snapshot: Snapshot, agent: KnownAgent) -> dict[str, str]:
    """Each one, with its file."""

    def read(path: str) -> object:
        blob = snapshot.blob(path)
        with suppress(InvalidFile):  # nor can the agent read it
            return settings.read(path, (blob and blob.text()) or "").data
        return None

    return switched_off(agent, agent.switch_files, read)
