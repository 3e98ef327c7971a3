"""The types of `.p8.yaml`'s sections. Their schemas, under `schemas/config`, hold the defaults."""
