checklist:
  - Who will use this, and what can they do afterwards that they cannot do now?
  - What is one concrete example of input and the result wanted?
  - What should happen on bad input, missing permission or a failed dependency?
  - What is out of scope?
  - Which interfaces, stored data and supported versions must keep working?
  - Are new dependencies, settings or migrations acceptable?
  - Which commands build, test and lint the project?
