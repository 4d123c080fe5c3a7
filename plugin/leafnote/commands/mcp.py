"""The memory as an MCP server, for agents that have no hooks. It needs the extra `leafnote[mcp]`."""

import json
import os
from importlib.metadata import version

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ResourceError, ToolError
from mcp.types import ToolAnnotations

from leafnote.cache.cache import Cache
from leafnote.cache.opening import explaining, from_cache, open_memory
from leafnote.cache.records import NOTE
from leafnote.commands import shapes
from leafnote.hosts import HOSTS
from leafnote.hosts.host import Host
from leafnote.memory.memory import AGENT
from leafnote.memory.new_note import NewNote
from leafnote.memory.project import project_at
from leafnote.recall import search, start
from leafnote.recall.cautions import with_cautions
from leafnote.recall.items import Budget, context
from leafnote.text.wording import Templates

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
            return context(
                with_cautions(cache, core, {}, Budget(host)) + search.first_prompt(cache, prompt, host).items
            )

        with explaining(self._folder, ToolError):
            return from_cache(self._folder, text) or self._templates("mcp.nothing")

    def remember(
        self,
        text: str,
        type: str | None = None,
        layer: str | None = None,
        name: str | None = None,
        description: str | None = None,
        cues: list[str] | None = None,
        paths: list[str] | None = None,
        commands: list[str] | None = None,
        replace: str | None = None,
        always: bool | None = None,
    ) -> str:
        """Clients send null for an argument that they leave out."""
        with explaining(self._folder, ToolError):
            new = NewNote(text, type or "", name or "", description or "", layer=layer or "", replace=replace or "")
            new.cues, new.paths, new.commands = cues or (), paths or (), commands or ()
            new.always, new.source = bool(always), AGENT
            memory = open_memory(self._folder, new.layer, AGENT)
            into = memory.destination(new).layer
            return _json(shapes.added(memory, memory.add(new), into))

    def search(self, words: str) -> str:
        with explaining(self._folder, ToolError):
            return _json(
                [shapes.hit(*hit) for hit in from_cache(self._folder, lambda cache: search.search(cache, words))]
            )

    def show(self, name: str) -> str:
        with explaining(self._folder, ToolError):
            memory = open_memory(self._folder)
            return _json(shapes.shown(memory, memory.note_or_section(name)))

    def archive(self, name: str) -> str:
        with explaining(self._folder, ToolError):
            memory = open_memory(self._folder, actor=AGENT)
            return _json(shapes.changed(memory, memory.archive(name)))

    def start_text(self) -> str:
        with explaining(self._folder, ResourceError):
            return "\n".join(from_cache(self._folder, lambda cache: search.start_context(cache, HOSTS["agents"])))


def project_folder() -> str:
    """A client may start the server in the home folder. CLAUDE_PROJECT_DIR may be inherited from another project."""
    named = os.environ.get("LEAFNOTE_PROJECT", "")
    claudes = "" if project_at(".").repository.top else os.environ.get("CLAUDE_PROJECT_DIR", "")
    return os.path.abspath(next(filter(os.path.isdir, (os.path.expanduser(named), claudes)), "."))


def serve(templates: Templates) -> None:
    """Answer on standard input and output until the client closes them."""
    tools = Tools(project_folder(), templates)
    server = MCPServer(
        "leafnote", instructions=templates("mcp.instructions"), version=version("leafnote"), log_level="WARNING"
    )
    for tool in (tools.recall, tools.remember, tools.search, tools.show, tools.archive):
        reads = tool.__name__ in READING  # `remember` can archive a note too, by replacing it or for room.
        hints = ToolAnnotations(read_only_hint=reads, destructive_hint=not reads, open_world_hint=False)
        server.add_tool(tool, description=templates(f"mcp.{tool.__name__}"), annotations=hints, structured_output=False)
    resource = server.resource(START_TEXT, name="start", description=templates("mcp.start"), mime_type="text/markdown")
    resource(tools.start_text)
    server.run()


def _host_of(ctx: Context) -> Host:
    """A client such as `cursor-vscode` is not sent the rule files that it loads itself."""
    parameters = ctx.session.client_params
    client = parameters.client_info.name.lower() if parameters else ""
    return HOSTS[next((name for name in HOSTS if name in client), "agents")]


def _json(shape: object) -> str:
    return json.dumps(shape, ensure_ascii=False)
