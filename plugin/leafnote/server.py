"""The memory as an MCP server, for agents that have no hooks. It needs the extra `leafnote[mcp]`."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import TypeVar

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ResourceError, ToolError
from mcp.types import ToolAnnotations

from leafnote.actions import curate, find, shapes
from leafnote.actions.add import add_for_agent, folder_for
from leafnote.actions.opening import open_project
from leafnote.actions.request import Request
from leafnote.cache.reader import Cache
from leafnote.cache.records import NOTE
from leafnote.compiler.fresh import refresh, with_cache
from leafnote.hosts import HOSTS
from leafnote.hosts.host import Host
from leafnote.problem import Problem
from leafnote.recall import start
from leafnote.recall.cautions import with_cautions
from leafnote.recall.items import Room, context
from leafnote.store.stack import Stack
from leafnote.wording.templates import Templates

T = TypeVar("T")

START_TEXT = "leafnote://start"
READING = ("recall", "search", "show")


class Tools:
    """Each call reads the files as they then are."""

    def __init__(self, folder: str, templates: Templates) -> None:
        self._folder = folder
        self._templates = templates
        self._has_core = False

    def recall(self, prompt: str, ctx: Context) -> str:
        """Few clients read a resource unasked, so the first answer brings the core notes too."""
        host = _host_of(ctx)

        def text(cache: Cache) -> str:
            core = [] if self._has_core else [item for item in start.core(cache, host) if item.kind == NOTE]
            self._has_core = True
            return context(with_cautions(cache, core, {}, Room(host)) + find.first_prompt(cache, prompt, host).items)

        return self._read(text) or self._templates("mcp.nothing")

    def remember(
        self,
        text: str,
        type: str = "",
        layer: str = "",
        name: str = "",
        description: str = "",
        cues: list[str] | None = None,
        paths: list[str] | None = None,
        commands: list[str] | None = None,
        replace: str = "",
        always: bool = False,
    ) -> str:
        with self._explained():
            request = Request(
                text,
                type,
                name,
                description,
                (),
                (),
                cues or (),
                paths or (),
                commands or (),
                replace,
                layer=layer,
                always=always,
                source="agent",
            )
            project = open_project(self._folder, layer)
            added = add_for_agent(project, request)
            return _json(
                shapes.added(Stack(project), added) if added else shapes.deferred(folder_for(project, request).layer)
            )

    def search(self, words: str) -> str:
        return _json([shapes.hit(hit) for hit in self._read(lambda cache: find.search(cache, words))])

    def show(self, name: str) -> str:
        with self._explained():
            stack = Stack(open_project(self._folder))
            return _json(shapes.shown(stack, stack.note_or_section(name)))

    def archive(self, name: str) -> str:
        with self._explained():
            project = open_project(self._folder)
            changed = curate.archive(project, name)
            return _json(shapes.changed(Stack(project), changed))

    def start_text(self) -> str:
        try:
            return "\n".join(self._read(lambda cache: find.start_context(cache, HOSTS["agents"])))
        except ToolError as error:
            raise ResourceError(str(error)) from None

    def _read(self, work: Callable[[Cache], T]) -> T:
        with self._explained():
            return with_cache(open_project(self._folder), lambda cache: work(refresh(cache)))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            raise ToolError(self._templates.explain(problem)) from None


def serve(folder: str, templates: Templates) -> None:
    """Answer on standard input and output until the client closes them."""
    tools = Tools(folder, templates)
    server = MCPServer(
        "leafnote", instructions=templates("mcp.instructions"), version=version("leafnote"), log_level="WARNING"
    )
    for tool in (tools.recall, tools.remember, tools.search, tools.show, tools.archive):
        hints = ToolAnnotations(read_only_hint=tool.__name__ in READING, destructive_hint=False, open_world_hint=False)
        server.add_tool(tool, description=templates(f"mcp.{tool.__name__}"), annotations=hints, structured_output=False)
    server.resource(START_TEXT, name="start", description=templates("mcp.start"), mime_type="text/markdown")(
        tools.start_text
    )
    server.run()


def _host_of(ctx: Context) -> Host:
    """A client such as `cursor-vscode` is not sent the rule files that it loads itself."""
    parameters = ctx.session.client_params
    client = parameters.client_info.name.lower() if parameters else ""
    return HOSTS[next((name for name in HOSTS if name in client), "agents")]


def _json(shape: object) -> str:
    return json.dumps(shape, ensure_ascii=False)
