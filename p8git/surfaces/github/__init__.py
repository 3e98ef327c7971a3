"""The GitHub Action: from an event to a change, and from the verdict to the pull request."""
