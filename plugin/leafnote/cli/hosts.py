"""What `init` and `uninstall` print about the hosts."""

from dataclasses import asdict

from leafnote import launcher
from leafnote.cli.console import tell, warn
from leafnote.git import Repository
from leafnote.hosts import HOSTS
from leafnote.project import Project
from leafnote.setup.registration import Registration, registrations
from leafnote.setup.settings import ALLOWED


def tell_registered(project: Project, registration: Registration) -> None:
    tell("registered" if registration.changed else "registered_already", **asdict(registration))
    if registration.doubled:
        warn("doubled", file=registration.file)
    if not registration.changed:
        return
    if HOSTS[registration.host].allow_list:
        tell("allowed", commands=", ".join(f"leafnote {name}" for name in ALLOWED))
    if registration.portable and not launcher.on_path():
        warn("portable_needs_path")
    if (
        registration.scope == "local"
        and not HOSTS[registration.host].reaches_worktrees
        and Repository(project.root).top
    ):
        tell("worktrees", host=registration.host)
    warn(f"trust_{registration.host}")


def tell_unregistered(project: Project, removed: list[Registration]) -> None:
    """What was removed, and what still runs."""
    for registration in removed:
        tell("unregistered", **asdict(registration))
    for left in registrations(project):
        warn("still_registered", **asdict(left))
