"""Find the files of the repository that a text names. Whether they exist is for the caller to check."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from leafnote.text.terms import CJK_LETTERS

# A name with no folder needs one of these, or `os.path` and `example.com` would be files.
EXTENSIONS = {
    *("py", "pyi", "ipynb", "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "vue", "svelte", "astro", "go", "rs", "rb"),
    *("java", "kt", "kts", "scala", "swift", "dart", "php", "cs", "c", "h", "cc", "cpp", "hpp", "lua", "ex", "exs"),
    *("sh", "bash", "ps1", "bat", "cmd", "sql", "prisma", "proto", "graphql", "html", "css", "scss", "less", "svg"),
    *("json", "jsonc", "jsonl", "yaml", "yml", "toml", "ini", "cfg", "conf", "xml", "properties", "plist", "lock"),
    *("md", "mdx", "mdc", "rst", "txt", "csv", "tsv", "tex", "pdf", "png", "jpg", "mod", "sum", "gradle", "cmake"),
    *("mk", "tf", "tfvars", "hcl", "nix", "bazel", "csproj", "sln", "gemspec", "zig"),
}
BARE_NAMES = "Makefile|Dockerfile|Containerfile|Jenkinsfile|[Jj]ustfile|Gemfile|Rakefile|Procfile|Pipfile|Caddyfile"
BARE_NAMES += "|Vagrantfile|Podfile|Brewfile|LICENSE|CODEOWNERS"

_SIGNS = r"*?$%~{}<>@+\-"  # They stay in their word, so that a glob or a placeholder is rejected whole.
_LATIN = rf"(?:[^\W{CJK_LETTERS}]|[./\\{_SIGNS}])"
_ROUTE = r"(?<=/)(?:\[{1,2}[\w.-]++\]{1,2}|\([\w.-]+\))"  # As in `app/(shop)/[id]/page.tsx`.
# Chinese has no spaces. It belongs to a path only after a slash and before the extension.
_CJK_NAME = rf"(?<=[/\\])(?=[\w-]{{0,80}}[{CJK_LETTERS}])[\w-]{{1,80}}+(?=[/\\]|\.[a-zA-Z])"
_SPACED = r"(?!bin/|scripts?/)(?:\w[\w-]*+/)++[\w-]++(?: \w[\w/-]*+){1,4}\.\w++"  # As in `docs/Release plan.md`.
# Most text names no file, and this passes over it much faster than `WORD` does.
SUSPECT = re.compile(rf"(?<!\S)[^\s./\\`]*+(?:`{_SPACED}\S*+|[./\\`]\S++)")
# A `whole` word fills a code span or a link's target, so its ends are certain in any script.
# It takes milliseconds to compile, so that waits for the first suspect.
WORD = (
    r"://[!#-&(-;=?-_a-~]*+"  # The rest of a URL.
    rf"|(?:(?<=`)|(?<=\]\())(?P<whole>{_SPACED}|[\w./\\-]++)(?=[`)#]|:[\d:])"
    rf"|(?<!{_LATIN})(?=[\w{_SIGNS}]{{0,80}}+[./\\]\S)(?P<word>(?:{_CJK_NAME}|{_ROUTE}|\{{[\w.,]*\}}|{_LATIN})++)"
)
# Emphasis, an arrow or a sentence's end may touch a path.
WRAPPED = re.compile(r"(?:(?P<mark>\*{1,3}|~~)|[<@]|->)?(?P<path>[^*]*\w)\.*+(?(mark)(?P=mark)|(?:\*\*|>|\?)?)\.*+")
PATH = re.compile(r"(?:[\w.\[(@][\w.\[\]()@+ -]*/)*[\w.\[+][\w.\[\]+ -]*")
# What is outside the repository, a placeholder, a web address or a product's name.
NO_PATH = re.compile(
    r"(?:^|/)\.+/|\.\.\.(?!\w)|path/to/|(?<![a-zA-Z])(?:xxx|XXX|YYYY)"
    r"|^[\w.-]+\.(?:com|org|net|io|dev|cn|ai|co)/|^www\."
    r"|^(?:node|(?:[A-Z]\w*/)?(?:Node|Next|Nuxt|Nest|Vue|React|Express|Three|Chart|D3))\.js\b"
)
FILE_NAME = re.compile(rf".*\.[a-zA-Z][a-zA-Z\d_-]*|{BARE_NAMES}")
# By their usual endings, since `.modal` is a CSS class and `.json` a kind of file.
_DOTFILE = r"\.(?:env(?:\.[\w.]+)?|[a-z-]+(?:rc|ignore|config|rules|versions?|attributes|modules))"
ROOT_NAME = re.compile(rf"(?:{BARE_NAMES})(?:\.\w+)?|{_DOTFILE}")
SCRIPT = re.compile(r"(?:.*/)?(?:bin|scripts?)/[\w-]+")
LONGEST_PATH = 300


@dataclass
class _Mention:
    path: str
    start: int
    end: int


def cited_paths(text: str) -> list[str]:
    """Each path once, from the repository's root and with forward slashes."""
    return list(dict.fromkeys(mention.path for mention in _mentions(text)))


def with_path_renamed(text: str, old: str, new: str) -> str:
    """`text` with `new` wherever it cites `old`. A leading `./`, backslashes and a line number stay."""
    for mention in reversed([mention for mention in _mentions(text) if mention.path == old]):
        spelled = new.replace("/", "\\") if "\\" in text[mention.start : mention.end] else new
        text = text[: mention.end - len(old)] + spelled + text[mention.end :]
    return text


def _mentions(text: str) -> Iterator[_Mention]:
    spans = (suspect.span() for suspect in SUSPECT.finditer(text))
    for word in (word for span in spans for word in re.compile(WORD).finditer(text, *span)):
        if not word.lastgroup or len(word[0]) > LONGEST_PATH:
            continue
        if wrapped := WRAPPED.fullmatch(text, *word.span()):
            path = wrapped["path"].replace("\\", "/").removeprefix("./")
            is_call = text.startswith("(", word.end()) and "/" not in path  # As in `response.json()`.
            if not is_call and _is_file(path, in_code=word.lastgroup == "whole"):
                yield _Mention(path, *wrapped.span("path"))


def _is_file(path: str, *, in_code: bool) -> bool:
    folder, _, name = path.rpartition("/")
    stem, _, extension = name.rpartition(".")
    if folder:
        is_named = bool(FILE_NAME.fullmatch(name) or (in_code and SCRIPT.fullmatch(path)))
    else:
        is_named = bool((stem and extension in EXTENSIONS) or ROOT_NAME.fullmatch(name))
    return bool(is_named and PATH.fullmatch(path) and not NO_PATH.search(path))
