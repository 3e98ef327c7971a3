checklist:
  - "What happens, and what should happen instead? Who says so: a spec, a test or the user?"
  - Which input, command or steps show it, and what is the exact error text?
  - On which version, platform and configuration? Every time, or only sometimes?
  - Did it ever work? If so, what is the last version known to be good?
  - Could anyone rely on the present behaviour, or has it already stored bad data?
  - Which command runs the tests, and do they pass before any change?
