"""Where people, git, agents and GitHub reach p8. Each builds a change and renders the verdict."""
