"""Ways to name a thing without saying that it is so. Each pattern reads lower case."""

# It is planned, offered, or the work of another change.
PLANNED = (
    r"\b(?:follow[- ]?ups?(?! to)|future|later(?=[.:,;)]|$)|todo|next (?:steps?|pr|commit|patch)"
    r"|(?:separate|another|subsequent|upcoming|previous|earlier|later) (?:pr|commit|patch|change)"
    r"|(?<=\()(?:pending|planned|deferred)(?=\))"
    r"|happy to|if you(?:'d)? (?:want|like|prefer)|let me know"
    r"|out of scope|eventually|separately|(?:if|where) (?:relevant|applicable|appropriate)"
    r"|(?:we|i)(?:'ll| will| could| might| may| should| plan| considered| tried| intend)"
    r"|considered|still needs?|not yet|will be (?:added|updated|removed|changed|done))\b"
    r"|后续|以后|将来|未来|计划|下一步|暂未"
)
# It is denied, or only expected.
NEGATED = (
    r"\b(?:not|no|never|cannot|fail(?:s|ed)?|should|must|will|would|may|might|needs?|used to)\b"
    r"|n['’]t\b|[未没不]|失败|应该|需要"
)
# It is an example, or another project's.
SUPPOSED = r"\b(?:e\.g|example|for instance|such as|say|suppose|given|if|upstream|their)\b|[例比]如"
# It is said not to be here: it was once, or a program makes it.
GONE = (
    r"\b(?:no longer|used to|(?:not|\w+n't) exist\w*|non-?existent|(?:is|was) missing|former\w*"
    r"|the old|previous\w*|stale|dead|broken link|removed|deleted|renamed|moved|generated?s?"
    r"|upstream|downstream|fork|url)\b|不存在"
)
