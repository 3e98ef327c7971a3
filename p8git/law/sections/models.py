"""The `models` section of `.p8.yaml`."""

ModelsSection = dict[str, dict[str, object]]
