"""Every text comes from here: a project's own templates first, then the bundled ones, and English last."""

import os
import re
from collections.abc import Iterator

import jinja2
from jinja2 import nodes
from jinja2.sandbox import SandboxedEnvironment

from leafnote.problem import Problem
from leafnote.system import launcher
from leafnote.system.disk import bundled
from leafnote.system.files import NOTE_LIMIT, about, read_text, unix_lines
from leafnote.text.data import Value, read_yaml
from leafnote.text.languages import ENGLISH, languages, match_language, setting_for
from leafnote.text.slots import SLOT, quoted

# A hook renders texts, so a project's own hold nothing that can loop. Those that it fills in later hold only variables.
PLAIN = (nodes.Output, nodes.TemplateData, nodes.Name)
CONDITIONS = (nodes.If, nodes.CondExpr, nodes.Compare, nodes.Operand, nodes.Const, nodes.And, nodes.Or, nodes.Not)
IN_FILES = (nodes.Getattr, nodes.Getitem, nodes.For, nodes.Tuple)
FILTERS = ("default", "join", "length", "lower", "upper", "items")
# These tell the user where a note went, or who can read it. No project may reword them.
NOTICES = re.compile(
    r"notices\.|problems\.(secret|would_expose|page_without_own|reader_|fixed_notice)"
    r"|cli\.(added|archived|evicted|forgotten|left_for_hook|moved|replaced|ready_|seen_by_|export|imported|candidate"
    r"|import_(into|shares)_|learn_(how_to_save|keys|send)|reader_|grown_|status_(layer_|unshared|(no_)?reader))"
)


class Slot(jinja2.Undefined):
    """A variable that was not given. It stays in the text for a warm hook to fill, since Jinja is slow to import."""

    def __str__(self) -> str:
        return f"{SLOT}{self._undefined_name}{SLOT}"


class Sandbox(SandboxedEnvironment):
    def __init__(self, undefined: type[jinja2.Undefined] = jinja2.Undefined) -> None:
        super().__init__(keep_trailing_newline=True, trim_blocks=True, undefined=undefined)

    def render(self, text: str, values: dict[str, object]) -> str:
        if "{" not in text:
            return text
        try:
            return self.from_string(text).render(values)
        except Exception as error:  # A template can raise anything.
            raise Problem("bad_template", reason=f"{type(error).__name__}: {error}") from error

    def check(self, text: str, allowed: tuple[type[nodes.Node], ...], original: str | None = None) -> None:
        """Refuse what could run long or fill the memory, and a variable that the `original` text lacks."""
        try:
            tree = self.parse(text)
        except (jinja2.TemplateSyntaxError, RecursionError) as error:
            raise Problem("bad_template", reason=error) from error
        known = {"leafnote", *(name.name for name in self.parse(original or "").find_all(nodes.Name))}
        for node in tree.find_all(nodes.Node):
            is_fine = isinstance(node, allowed)
            if isinstance(node, nodes.Filter):
                is_fine = nodes.If in allowed and node.name in FILTERS and _is_given(node.node)
            elif isinstance(node, nodes.For):
                is_fine = is_fine and _is_given(node.iter) and not (node.recursive or node.find(nodes.For))
            elif isinstance(node, nodes.Name):
                is_fine = original is None or node.name in known
            if not is_fine:
                raise Problem("bad_template", reason=f"{type(node).__name__} {getattr(node, 'name', '')}".strip())


def _is_given(node: nodes.Node | None) -> bool:
    """Whether it is one of our values, which are short."""
    if isinstance(node, nodes.Getattr | nodes.Getitem) or (isinstance(node, nodes.Filter) and node.name == "items"):
        return _is_given(node.node)
    return isinstance(node, nodes.Name)


class Templates:
    def __init__(self, language: str, roots: list[str]) -> None:
        self.roots = roots
        self.language = setting_for(language, available := languages(roots)) or ENGLISH
        self.wording = match_language(language, available) or ENGLISH  # The language of the texts.
        self.problems: list[Problem] = []
        # A project's own `zh/` comes before the bundled `zh-TW/`, or its rules would be lost to a change of script.
        groups = ((self.wording, self.wording.partition("-")[0]), (ENGLISH,))
        folders = (os.path.join(root, name) for names in groups for root in roots for name in names)
        self._folders = list(dict.fromkeys(folders))
        self._catalogs: dict[str, list[tuple[str, dict[str, Value]]]] = {}
        self._sandbox = Sandbox()

    def __call__(self, key: str, /, **values: object) -> str:
        """The text at `<file>.<key>`, such as `cli.added`."""
        return self._first_that_renders(key, self._sandbox, {"leafnote": launcher.agent_command(), **values})

    def explain(self, problem: Problem, **more: object) -> str:
        catalog = "problems" if any(problem.key in texts for _, texts in self._load("problems")) else "hosts"
        return self(f"{catalog}.{problem.key}", **problem.values, **more)

    def catalog(self, name: str) -> dict[str, Value]:
        """All keys of `<name>.yaml`, not rendered."""
        return {key: value for _, texts in reversed(self._load(name)) for key, value in texts.items()}

    def hook_wording(self) -> dict[str, str]:
        """`hooks.yaml` and `notices.yaml`, rendered but for the variables that a hook fills."""
        sandbox = Sandbox(Slot)  # Even the command is filled in later, since it differs between hosts.
        keys = ((name, key) for name in ("hooks", "notices") for key in self.catalog(name))
        return {key: self._first_that_renders(f"{name}.{key}", sandbox, {}) for name, key in keys}

    def check_overrides(self) -> None:
        """Try the project's own texts, so that `problems` names the faulty ones."""
        self.hook_wording()
        for name in ("cli", "help", "hosts", "mcp", "problems", "view"):
            for key in {key for path, texts in self._load(name) if not _is_bundled(path) for key in texts}:
                self(f"{name}.{key}")

    def files(self, folder: str) -> list[str]:
        """The paths of the file templates below `folder`, in any of the sources."""
        return sorted({path for source in self._folders for path in files_below(source, folder)})

    def files_up_to(self, folder: str, last: str) -> list[str]:
        """Like `files`, but a source whose folder holds `last` replaces the sources after it."""
        found: set[str] = set()
        for source in self._folders:
            if f"{folder}/{last}" not in found:
                found.update(files_below(source, folder))
        return sorted(found)

    def render_file(self, relative: str, /, **values: object) -> str:
        paths = (os.path.join(source, *relative.split("/")) for source in self._folders)
        path = next(filter(os.path.lexists, paths))
        with about(path):
            text = unix_lines(read_text(path, NOTE_LIMIT))
            if not _is_bundled(path):
                self._sandbox.check(text, (*PLAIN, *CONDITIONS, *IN_FILES))
            # The file may be committed, so it must not name this machine's installation.
            return self._sandbox.render(text, {"leafnote": "leafnote", **values})

    def _first_that_renders(self, key: str, sandbox: Sandbox, values: dict[str, object]) -> str:
        name, _, inner = key.partition(".")
        candidates = [(path, str(texts[inner])) for path, texts in self._load(name) if inner in texts]
        for path, text in candidates:
            try:
                if not _is_bundled(path):
                    if NOTICES.match(key):
                        raise Problem("fixed_notice")
                    sandbox.check(
                        text, PLAIN if sandbox.undefined is Slot else (*PLAIN, *CONDITIONS), candidates[-1][1]
                    )
                rendered = sandbox.render(
                    text, values if name == "view" or "leafnote" not in text else quoted(values)
                ).strip("\n")
                if rendered.strip() or name != "problems":
                    return rendered
            except Problem as problem:
                self.problems.append(problem.about(f"{path} ({inner})"))
        return key

    def _load(self, name: str) -> list[tuple[str, dict[str, Value]]]:
        if name not in self._catalogs:
            self._catalogs[name] = []
            for path in filter(os.path.lexists, (os.path.join(folder, f"{name}.yaml") for folder in self._folders)):
                try:
                    self._catalogs[name].append((path, read_catalog(path)))
                except Problem as problem:
                    self.problems.append(problem)
        return self._catalogs[name]


def _is_bundled(path: str) -> bool:
    return path.startswith(bundled("templates") + os.sep)


def read_catalog(path: str) -> dict[str, Value]:
    with about(path):
        texts = read_yaml(read_text(path, NOTE_LIMIT))
        if not isinstance(texts, dict):
            raise Problem("bad_catalog")
    return texts


def files_below(source: str, folder: str) -> Iterator[str]:
    for parent, _, names in os.walk(os.path.join(source, *folder.split("/"))):
        yield from (os.path.relpath(os.path.join(parent, name), source).replace(os.sep, "/") for name in names)
