"""Following a command line through its lists, pipes and loops, to the commands that it runs.

Each method takes a statement's standard input and returns what the statement would print.
"""

from collections.abc import Sequence

from tree_sitter import Node

from p8git.guard import redirects
from p8git.guard.call import Call
from p8git.guard.context import Context
from p8git.guard.effects import Step
from p8git.guard.expansion import Expander
from p8git.guard.programs import run_program
from p8git.guard.shell import Shell, first_shell
from p8git.guard.syntax import parse, text
from p8git.guard.trail import Trail
from p8git.guard.values import BREAK, UNKNOWN, TooIntricate

_MAX_LOOP_LINES = 200
_BRANCHES = ("elif_clause", "else_clause", "case_item")
# By convention, each of these names a program like its own name.
_TOOL_VARIABLES = ("PYTHON", "PIP", "NODE", "NPM", "CC", "CXX", "MAKE", "CARGO", "GO", "GIT", "RM")
_WORDS = ("string", "concatenation", "expansion", "command_substitution", "process_substitution")


def follow(context: Context, command: str) -> list[Step]:
    walker = Walker(context)
    try:
        command = command.removeprefix("\ufeff").replace("\r\n", "\n")
        walker.script(command, first_shell(context), "")
        for action, shell in walker.deferred:
            walker.script(action, shell, "")
    except (TooIntricate, RecursionError):
        walker.give_up("This command is too long, too deeply nested or too repetitive to follow.")
    return walker.steps


class Walker(Trail):
    def script(self, source: str, shell: Shell, stdin: str) -> str:
        self.spend(len(source))
        root = parse(source)
        if root.has_error:
            self.give_up("This command does not parse as bash.")
        return self.block(root.named_children, shell, stdin)

    def block(self, nodes: Sequence[Node], shell: Shell, stdin: str) -> str:
        output = []
        for node in nodes:
            output.append(self.statement(node, shell, stdin))
            if node.type != "list":
                shell.may_be_in(shell.if_cd_failed)
            shell.if_cd_failed = ()
        return "".join(output)

    def substitution(self, node: Node, shell: Shell, stdin: str) -> str:
        if only_redirect := node.children_by_field_name("redirect"):  # $(<file)
            return self._redirect(only_redirect, shell, stdin).stdin
        return self.block(node.named_children, shell.fork(), stdin)

    def process_substitution(self, node: Node, shell: Shell, stdin: str) -> str:
        output = self.block(node.named_children, shell.fork(), stdin)
        path = f"/dev/fd/{len(self.files) + 63}"
        self.store(path, output)
        return path

    def statement(self, node: Node, shell: Shell, stdin: str, pending: Sequence[Node] = ()) -> str:
        """`pending` are redirections that the grammar put on a list, not on its last command."""
        self.spend(0)
        match node.type:
            case "command":
                return self._command(node, shell, stdin, pending)
            case "redirected_statement":
                return self._redirected(node, shell, stdin, pending)
            case "list":
                return self._list(node, shell, stdin, pending)
            case "pipeline":
                return self._pipeline(node.named_children, shell, stdin, pending, len(self.steps))
            case "negated_command":
                return self.statement(node.named_children[-1], shell, stdin, pending)
        if not pending:
            return self._compound(node, shell, stdin)
        streams = self._redirect(redirects.flatten(pending), shell, stdin)
        return streams.send(self._compound(node, shell, streams.stdin))

    def _redirect(self, nodes: Sequence[Node], shell: Shell, stdin: str) -> redirects.Streams:
        step = Step((), shell.upstream)
        self.steps.append(step)
        return redirects.Streams(nodes, Expander(self, shell, stdin), step)

    def _compound(self, node: Node, shell: Shell, stdin: str) -> str:
        children = node.named_children
        match node.type:
            case "subshell":
                return self.block(children, shell.fork(), stdin)
            case "variable_assignment":
                shell.variables |= _assigned(node, Expander(self, shell, stdin))
            case "declaration_command" | "unset_command":
                self._declaration(node, shell, stdin)
            case "function_definition":
                shell.functions[text(children[0])] = node.child_by_field_name("body") or node
            case "for_statement":
                return self._for(node, shell, stdin)
            case "while_statement":
                reads = any("read" in text(n) for n in node.children_by_field_name("condition"))
                lines = list(dict.fromkeys(stdin.splitlines())) if reads and stdin else [stdin]
                lines = lines if len(lines) <= _MAX_LOOP_LINES else [UNKNOWN]
                return "".join(self._perhaps(children, shell, line) for line in lines)
            case "if_statement" | "case_statement":
                return self._branches(children, shell, stdin)
            case kind if kind in _WORDS:
                Expander(self, shell, stdin).value(node)
            case _:
                return self.block(children, shell, stdin)
        return ""

    def _perhaps(self, nodes: Sequence[Node], shell: Shell, stdin: str) -> str:
        branch = shell.fork()
        output = self.block(nodes, branch, stdin)
        shell.join(branch)
        return output

    def _branches(self, children: Sequence[Node], shell: Shell, stdin: str) -> str:
        first = [child for child in children if child.type not in _BRANCHES]
        others = [child.named_children for child in children if child.type in _BRANCHES]
        forks = [(nodes, shell.fork()) for nodes in (first, *others)]
        output = "".join([self.block(nodes, fork, stdin) for nodes, fork in forks])
        for _, fork in forks:
            shell.join(fork)
        return output

    def _for(self, node: Node, shell: Shell, stdin: str) -> str:
        name = text(node.named_children[0])
        listed = node.children_by_field_name("value")
        values = Expander(self, shell, stdin).words(listed) or shell.value("@").split(BREAK)
        output = []
        for value in dict.fromkeys(values):
            shell.variables[name] = value
            output.append(self.block(node.children_by_field_name("body"), shell, stdin))
        return "".join(output)

    def _list(self, node: Node, shell: Shell, stdin: str, pending: Sequence[Node]) -> str:
        # A list nests to the left, as deep as it is long, so it is unrolled without recursion.
        links = []
        while node.type == "list":
            links.append((any(child.type == "||" for child in node.children), node.children[-1]))
            node = node.children[0]
        output = [self.statement(node, shell, stdin)]
        for number, (otherwise, right) in reversed(list(enumerate(links))):
            output.append(self._link(otherwise, right, shell, stdin, () if number else pending))
        return "".join(output)

    def _link(
        self, otherwise: bool, node: Node, shell: Shell, stdin: str, pending: Sequence[Node] = ()
    ) -> str:
        """What follows `&&`, or with `otherwise`, `||`."""
        if not otherwise:
            return self.statement(node, shell, stdin, pending)
        branch = shell.fork()
        output = self.statement(node, branch, stdin, pending)
        shell.join(branch)
        return f"\n{output}" if output else ""

    def _pipeline(
        self, stages: Sequence[Node], shell: Shell, stdin: str, pending: Sequence[Node], first: int
    ) -> str:
        """`first` is the number of the pipeline's first step."""
        first = shell.upstream.start if shell.upstream else first
        for stage in stages:
            if stage.type != "comment":
                subshell = shell.fork()
                subshell.upstream = range(first, len(self.steps))
                own = pending if stage == stages[-1] else ()
                stdin = self.statement(stage, subshell, stdin, own)
        return stdin

    def _redirected(self, node: Node, shell: Shell, stdin: str, pending: Sequence[Node]) -> str:
        own = [child for child in node.named_children if child.type in redirects.KINDS]
        body, first = node.child_by_field_name("body"), len(self.steps)
        if body:
            output = self.statement(body, shell, stdin, [*own, *pending])
        else:
            output = self._redirect(redirects.flatten([*own, *pending]), shell, stdin).send("")
        # The rest of a here-document's line hangs under it.
        for heredoc in (child for child in own if child.type == "heredoc_redirect"):
            right = heredoc.child_by_field_name("right")
            for child in heredoc.named_children:
                if child == right:
                    output += self.statement(child, shell, stdin)
                elif child.type == "pipeline":
                    output = self._pipeline(child.named_children, shell, output, (), first)
        return output

    def _declaration(self, node: Node, shell: Shell, stdin: str) -> None:
        expander, words = Expander(self, shell, stdin), [text(node.children[0])]
        for child in node.named_children:
            if child.type == "variable_assignment":
                words += [f"{name}={value}" for name, value in _assigned(child, expander).items()]
            else:
                words.append(expander.value(child))
        self.run(words, shell, stdin)

    def _command(self, node: Node, shell: Shell, stdin: str, pending: Sequence[Node]) -> str:
        children, expander = node.children, Expander(self, shell, stdin)
        opened = redirects.flatten([*(c for c in children if c.type in redirects.KINDS), *pending])
        setting: dict[str, str] = {}
        arguments = []
        for child in children:
            if child.type == "variable_assignment":
                setting |= _assigned(child, expander)
            elif child.type in ("subshell", "ERROR"):  # as in `time (make)`
                self.statement(child, shell, stdin)
            elif child.type not in (*redirects.KINDS, "comment"):
                arguments.append(child)
        words = expander.words([*arguments, *redirects.stray_arguments(opened)])
        if words[:1] == [UNKNOWN] and arguments:
            variable = text(arguments[0]).strip('"${}')
            if variable in _TOOL_VARIABLES and variable not in shell.variables:
                words[0] = variable.lower()
        step = Step(words, shell.upstream)
        streams = redirects.Streams(opened, expander, step)
        with shell.setting(setting):
            # Bash expands `D=/ rm -r $D` with the old value, but its author may mean the new one.
            if any(f"${name}" in text(word) for name in setting for word in arguments):
                self.run(expander.words(arguments), shell.fork(), streams.stdin)
            return streams.send(self.run(words, shell, streams.stdin, step))

    def run(self, words: list[str], shell: Shell, stdin: str, step: Step | None = None) -> str:
        """A simple command, whose words are expanded."""
        step = step or Step(words, shell.upstream)
        step.outer, step.folders = tuple(self.running), shell.folders
        self.steps.append(step)
        self.spend(sum(map(len, words)) + len(words) * 50)
        if not words:
            return ""
        if body := shell.functions.get(words[0]):
            outer = {n: v for n, v in shell.variables.items() if n.isdigit() or n == "@"}
            shell.set_arguments(words[1:])
            output = self.statement(body, shell, stdin)
            shell.variables |= outer
            return output
        self.running.append(step)
        output = run_program(Call(self, shell, step, stdin))
        self.running.pop()
        self.spend(len(output))
        return output


def _assigned(node: Node, expander: Expander) -> dict[str, str]:
    name = text(node.children[0]).partition("[")[0]
    given = node.child_by_field_name("value")
    value = expander.value(given)
    if node.children[0].type == "subscript" or node.children[1].type == "+=":
        is_list = node.children[0].type == "subscript" or (given and given.type == "array")
        value = expander.shell.value(name) + (BREAK if is_list else "") + value
    expander.walker.spend(len(value))
    return {name: value}
