import os

import pytest

from tests.real_agents.isolation import Booth
from tests.real_agents.packages import Unavailable


@pytest.fixture
def booth_for(tmp_path):
    def make(agent):
        try:
            return Booth(agent, tmp_path)
        except Unavailable as cause:
            if os.environ.get("REAL_AGENTS") == "required":
                raise
            pytest.skip(f"the real agents are not run: {cause}")

    return make
