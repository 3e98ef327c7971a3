"""The law: `.p8.yaml` and the skills, turned from files into checked values."""
