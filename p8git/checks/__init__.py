"""One folder a check. `judge/catalogue.py` lists them.

__init__.py   `run(change, law, evidence) -> Outcome`. Every hook loads it, so it imports its
              engine only once it knows that the change needs it
rules.py      its rules, as `Rule` constants
schema.json   its section of `.p8.yaml`, if it has one
settings.py   what a schema cannot say about that section; see `core/law/vocabulary.py`

Checks only read.
"""
