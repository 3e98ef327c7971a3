"""The `gates` section of `.p8.yaml`."""

GatesSection = dict[str, str]
