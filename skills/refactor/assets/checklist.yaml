checklist:
  - What is hard to do in this code today, and how will we know that it has become easier?
  - Which files are in scope, and which must be left alone?
  - Which names, formats and errors do callers outside this repository rely on?
  - Which tests cover the code, and do they pass now?
  - Is it on a path where speed or memory matters?
  - Is other work in progress on the same files?
