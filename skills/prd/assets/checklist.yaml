checklist:
  - Who has the problem, and how do they get by today?
  - "What is the evidence that it matters: requests, data or lost sales?"
  - What result would count as success, and by when?
  - What is the smallest release worth having, and what is out of scope?
  - "Which limits are fixed: dates, budget, platforms, privacy or regulation?"
  - Which teams or systems does it depend on, and who approves the document?
