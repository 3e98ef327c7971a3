"""What the check must be told of a language. `languages.py` fills this in for each."""

from typing import NamedTuple

NEVER = r"\A(?!)"

# Kinds of node that play the same part in every grammar that has them.
BLOCKS = {"block", "statement_block", "statement_list", "statements", "compound_statement"}
BLOCKS |= {"body_statement", "block_body", "then", "token_tree", "ERROR"}
IFS = {"if_statement", "if_expression", "if", "unless", "if_modifier", "unless_modifier"}
TRIES = {"try_statement", "try_with_resources_statement", "try_expression", "begin"}
HANDLERS = {"except_clause", "catch_clause", "catch_block", "rescue"}
BRANCHES = IFS | TRIES | {"conditional_expression", "ternary_expression", "binary_expression"}
BRANCHES |= {"case", "rescue", "binary", "when_expression", "guard_statement"}
ARGUMENTS = {"value_arguments", "value_argument", "argument"}
CHAINS = {"member_call_expression", "navigation_expression"}
# For grammars that do not say which child is a declaration's name, and which its body.
NAMES = {"simple_identifier", "type_identifier"}
BODIES = {"function_body", "class_body", "delegation_specifier", "end"}


class Language(NamedTuple):
    """The fields up to `annotations` list kinds of node, and most of the rest are patterns."""

    functions: str
    strings: str
    comments: str = "comment"
    groups: str = ""  # classes and modules
    calls: str = ""  # where a call may declare a test
    annotations: str = ""  # those that stand before a declaration, and not inside it
    test: str = NEVER  # in a function's annotations and name, makes it a test
    call: str = NEVER  # a callee that declares a test, or a `group`
    skip: str = NEVER  # turns a test or a group off, or expects it to fail
    skip_if: str = NEVER  # the same, on a condition
    skip_file: str = NEVER  # starts a statement whose skip holds for the whole file
    focus: str = NEVER
    assertion: str = NEVER
    failure: str = NEVER  # fails outright, so the `if` before it holds what is asserted
    table: str = NEVER  # ends with the bracket that opens a list of cases
    handler: str = NEVER  # catches a failed assertion
    vacuous: str = NEVER  # a squeezed assertion that cannot fail here, but can in other languages
    plain_group: str = NEVER  # a group in which the runner does not look for tests by default
    directive: str = NEVER  # a comment that the runner obeys
    wrapper: str = NEVER  # makes the grammar take the block after it for mere tokens
    collected: str = ""  # file names in which the runner looks for tests by default
    redefines: bool = False  # a second function of the same name silently replaces the first
    # Replacements that give a squeezed assertion the form in which it is graded.
    spellings: tuple[tuple[str, str], ...] = ()
