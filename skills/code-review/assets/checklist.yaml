checklist:
  - Which commits, branch or files are under review, and against which base?
  - What is the change meant to do? Is there an issue or a spec?
  - Does it touch authentication, money, personal data, migrations or a public interface?
  - Which conventions and recorded decisions of this repository apply?
  - Is the author trusted, so that it is safe to run the code and its tests?
