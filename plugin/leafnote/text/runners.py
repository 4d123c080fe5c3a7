"""Read a command's arguments, and find the command that a runner such as `sudo` or `uv run` is given."""

from __future__ import annotations

MESSAGE_OPTIONS = ("-m", "-am", "--message")
# Before a subcommand, the first of these always take a value and the second never do. Any other option may.
PLACE_OPTIONS = ("-C", "--prefix", "--cwd", "--dir", "--directory", "--filter", "--namespace", "--context", "--profile")
SWITCHES = ("-q", "-g", "--quiet", "--silent", "--verbose", "--debug", "--global", "--recursive", "--yes", "--offline")
# These have no subcommands. They take a list of targets or files, in any order.
TAKE_A_LIST = {
    *("make", "gmake", "just", "task", "rake", "ninja", "mvn", "mvnw", "gradle", "gradlew", "sbt", "ant", "gulp"),
    *("rm", "rmdir", "mv", "cp", "ln", "mkdir", "touch", "chmod", "chown", "cat", "find", "grep", "rg", "sed", "tar"),
    *("kill", "killall", "pkill", "ssh", "scp", "rsync", "curl", "wget", "psql", "mysql", "sqlite3", "dropdb"),
    *("pytest", "jest", "service", "sudo", "env", "xargs"),
}
# A subcommand of these programs, and each of these subcommands, has subcommands of its own.
GROUPS = {"gh", "glab", "aws", "az", "gcloud", "compose", "stash", "remote", "worktree", "submodule", "volume", "image"}


def follows(wanted: list[str], command: list[str]) -> bool:
    """Whether `command` runs the wanted program and subcommand, with the other wanted words after them in order."""
    (program, *words), arguments = wanted, command[1:]
    if command[0] != program:
        return False
    if program not in TAKE_A_LIST and "." not in program:  # A script's arguments could mean anything.
        for _ in range(1 if GROUPS.isdisjoint(wanted[:2]) else 2):
            if words and words[0][:1].isalpha() and "." not in words[0] and "/" not in words[0]:
                if (after := after_subcommand(words.pop(0), arguments)) is None:
                    return False
                arguments = after
    messages = MESSAGE_OPTIONS if program == "git" else ()
    rest = (word for before, word in zip(["", *arguments], arguments, strict=False) if before not in messages)
    return all(any(_is(word, given) for given in rest) for word in words)


def _is(word: str, given: str) -> bool:
    return given == word or (word.startswith("--") and given.startswith(f"{word}="))


def after_subcommand(name: str, arguments: list[str]) -> list[str] | None:
    """What follows the subcommand `name`, or None if more than options and their values come before it."""
    may_be_value = False
    for at, word in enumerate(arguments):
        if word == name and not (at and arguments[at - 1] in PLACE_OPTIONS):
            return arguments[at + 1 :]
        if not may_be_value and not word.startswith(("-", "+")):  # As in `cargo +nightly`.
            break
        may_be_value = word.startswith("-") and not ("=" in word or word in SWITCHES or word.startswith("--no-"))
    return None


def takes_value(option: str, letters: str, long_options: set[str]) -> bool:
    """Whether the next word is this option's value. With `u` among `letters`, it is for `-Eu` but not for `-uroot`."""
    if option in long_options or option.startswith("--"):
        return option in long_options
    return next((at for at, letter in enumerate(option) if letter in letters), None) == len(option) - 1


class Runner:
    def __init__(self, letters: str = "", *, operands: int = 0, idle: str = "", remote: bool = False) -> None:
        self.letters = letters  # Its short options that take a value.
        self.operands = operands  # Words between its options and the command, such as a container's name.
        self.idle = idle.split()  # Options with which it runs no command.
        self.remote = remote  # The command does not see this machine's files.


SHELLS = ("sh", "bash", "zsh", "dash", "ksh", "fish")
# By the words that call it. The first of a program's rows that fits is taken.
RUNNERS = {
    **dict.fromkeys(("nohup", "setsid", "builtin", "source", ".", "corepack", "chronic", "cross-env"), Runner()),
    **dict.fromkeys(SHELLS, Runner("oO", idle="-n -s")),
    "sudo": Runner("ughpCDRTUrt", idle="-l -e"),
    "doas": Runner("uC"),
    "env": Runner("uC"),
    "exec": Runner("a"),
    "command": Runner(idle="-v -V"),
    "time": Runner("fo"),
    "timeout": Runner("sk", operands=1),
    "flock": Runner("wE", operands=1),
    "nice": Runner("n"),
    "ionice": Runner("cn"),
    "stdbuf": Runner("ioe"),
    "caffeinate": Runner("tw"),
    "xvfb-run": Runner("nsef"),
    "xargs": Runner("nIPdLaEs"),
    "parallel": Runner("jnIS"),
    "watch": Runner("n"),
    **dict.fromkeys(("python", "pypy", "py"), Runner("WX", idle="-c")),
    **dict.fromkeys(("node", "tsx", "ts-node"), Runner("r", idle="-e -p -c --eval --print --check")),
    **dict.fromkeys(("ruby", "perl", "php"), Runner("Id", idle="-e -r -c -l")),
    **dict.fromkeys(("uv run", "uv tool run", "uvx"), Runner("pwPif")),
    **dict.fromkeys(("poetry run", "pipenv run", "pdm run", "hatch run", "rye run", "pipx run"), Runner()),
    **dict.fromkeys(("conda run", "mamba run", "micromamba run", "pixi run"), Runner("npe")),
    "coverage run": Runner(),
    **dict.fromkeys(("npx", "pnpx", "bunx", "bun x", "npm exec", "npm x"), Runner("pw")),
    **dict.fromkeys(("pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx", "yarn run", "bun run"), Runner("p")),
    **dict.fromkeys(("pnpm", "yarn", "bun"), Runner("CF")),
    **dict.fromkeys(("bundle exec", "composer exec", "asdf exec", "rbenv exec", "pyenv exec"), Runner()),
    **dict.fromkeys(("direnv exec", "rustup run", "aws-vault exec"), Runner(operands=1)),
    **dict.fromkeys(("dotenv run", "dotenv", "dotenvx run", "doppler run", "op run"), Runner("efcpv")),
    **{
        f"{tool} {verb}": Runner("euwvplmhc", operands=1, remote=True)
        for tool in ("docker compose", "docker-compose", "docker container", "docker", "podman compose", "podman")
        for verb in ("exec", "run")
    },
    "kubectl exec": Runner("nc", operands=1, remote=True),
    "ssh": Runner("bcDEeFIiJLlmOopRSWw", operands=1, remote=True),
}
PROGRAMS = {call.partition(" ")[0] for call in RUNNERS}
# The long options of any runner that take a value.
LONG_OPTIONS = {
    *("--user", "--group", "--host", "--prompt", "--chdir", "--unset", "--signal", "--kill-after", "--interval"),
    *("--max-args", "--max-procs", "--delimiter", "--arg-file", "--jobs", "--adjustment", "--require", "--import"),
    *("--with", "--with-requirements", "--with-editable", "--from", "--spec", "--python", "--extra", "--only-group"),
    *("--project", "--directory", "--package", "--index", "--index-url", "--source", "--rcfile", "--config"),
    *("--prefix", "--workspace", "--filter", "--dir", "--cwd", "--registry", "--name", "--environment", "--gemfile"),
    *("--env", "--env-file", "--workdir", "--volume", "--mount", "--publish", "--network", "--platform", "--label"),
    *("--entrypoint", "--memory", "--cpus", "--gpus", "--pull", "--namespace", "--container", "--context"),
}
# `pnpm jest` runs jest, but `pnpm rm` does not run rm.
OWN_SUBCOMMANDS = ("rm", "install", "test", "link", "unlink", "patch", "env", "ls", "info", "init", "login", "deploy")
# The command of these follows a marker.
MARKERS = {
    "find": ("-exec", "-execdir", "-ok", "-okdir"),
    "fd": ("-x", "-X", "--exec", "--exec-batch"),
    "mise": ("--",),
    "nix": ("-c", "--command"),
    "pwsh": ("-File", "-f"),
    "powershell": ("-File", "-f"),
}


def runner_of(program: str, arguments: list[str]) -> tuple[Runner, list[str]] | None:
    """The runner that a command calls, and the command that it is given."""
    if program == "yarn" and arguments[:1] == ["workspace"]:
        arguments = arguments[2:]
    if program == "python":
        arguments = [word.removeprefix("-m") or word for word in arguments[:1]] + arguments[1:]  # As in `-mpip`.
    for call, runner in RUNNERS.items() if program in PROGRAMS else ():
        name, *subcommands = call.split()
        rest = arguments if name == program else None
        for subcommand in subcommands:
            rest = after_subcommand(subcommand, rest or [])
        if rest is not None:
            command = _command(runner, rest)
            is_own = call in ("pnpm", "yarn", "bun") and command and command[0] in OWN_SUBCOMMANDS
            return None if is_own else (runner, command)
    return None


def _command(runner: Runner, arguments: list[str]) -> list[str]:
    at, operands = 0, runner.operands
    while at < len(arguments) and arguments[at] not in runner.idle:
        if arguments[at].startswith("-"):
            at += takes_value(arguments[at], runner.letters, LONG_OPTIONS)
        elif not operands:
            return arguments[at:]
        else:
            operands -= 1
        at += 1
    return []


def marked_commands(program: str, arguments: list[str]) -> list[list[str]]:
    """The commands of `find -exec` and its like. Each ends at `;` or `+`."""
    found: list[list[str]] = []
    inside = False
    for word in arguments if program in MARKERS else ():
        if inside and word not in (";", "+"):
            found[-1].append(word)
        elif inside := word in MARKERS[program]:
            found.append([])
    return found
