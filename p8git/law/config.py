"""`.p8.yaml`."""

from typing import TYPE_CHECKING, Literal, TypedDict

from p8git import schemas
from p8git.findings import Severity
from p8git.git.snapshot import Snapshot
from p8git.law import documents

if TYPE_CHECKING:
    from p8git.law.sections.audit import AuditSection
    from p8git.law.sections.decisions import DecisionsSection
    from p8git.law.sections.gates import GatesSection
    from p8git.law.sections.guard import GuardSection
    from p8git.law.sections.messages import MessagesSection
    from p8git.law.sections.models import ModelsSection
    from p8git.law.sections.report import ReportSection
    from p8git.law.sections.require import RequireSection
    from p8git.law.sections.sandbox import SandboxSection
    from p8git.law.sections.secrets import SecretsSection
    from p8git.law.sections.tests import TestsSection

    class BranchesSection(TypedDict):
        protected: list[str]

    class LawSection(TypedDict):
        approvers: list[str]

    class Config(TypedDict):
        version: int
        branches: BranchesSection
        rules: dict[str, Severity | Literal["off", False]]  # YAML reads a bare `off` as false
        law: LawSection
        secrets: SecretsSection
        decisions: DecisionsSection
        messages: MessagesSection
        report: ReportSection
        tests: TestsSection
        guard: GuardSection
        sandbox: SandboxSection
        gates: GatesSection
        models: ModelsSection
        audit: AuditSection
        require: RequireSection


CONFIG_PATH = ".p8.yaml"


def default_config() -> "Config":
    config: Config = schemas.with_defaults({"version": 1}, schemas.load("config"))
    return config


def read_config(snapshot: Snapshot) -> "Config | None":
    """Return None where there is no `.p8.yaml`. Raise InvalidFile for a broken one."""
    blob = snapshot.blob(CONFIG_PATH)
    if blob is None:
        return None
    config: Config = documents.load(documents.read_text(blob, CONFIG_PATH), CONFIG_PATH, "config")
    return config


def chosen_severity(config: "Config", rule_id: str) -> Severity | Literal["off"] | None:
    """What the law sets for a rule, by its id or by `CHECK/*`; None if it sets nothing."""
    rules = config["rules"]
    chosen = rules.get(rule_id, rules.get(f"{rule_id.partition('/')[0]}/*"))
    return "off" if chosen is False else chosen
