# The law of p8git's own repository.
version: 1
gates:
  lint: python3 dev.py lint
  test: {run: python3 dev.py test, timeout: 3600}
