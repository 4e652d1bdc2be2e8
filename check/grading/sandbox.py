"""Confines the compilers and programs that see submitted code. The judge sets their limits."""

import contextlib
import functools
import os
import re
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from check import ROOT, WorkbookError
from check.judge.attempt import Wrap
from check.machine import cccl
from check.machine.backend import Backend
from check.machine.prerequisites import Prerequisite

KINDS = ("bubblewrap", "user", "none")

_BUBBLEWRAP = Prerequisite("bubblewrap", ("bwrap",), ("bubblewrap",) * 4)
_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"),
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d"),
)
_TOOLS = ("gcc", "g++", "clang++", "as", "ld", "nm", "addr2line", "ninja")
_INHERITED = ("PATH", "LD_LIBRARY_PATH", "SIMCC_CXX", "CUDA_HOME", "CUDA_DEVICE_ORDER")
# Threads count too, and Numba's simulator starts one for each thread of a block.
_MOST_THREADS = 2048
# systemd reserves these IDs for passing use, so no account has one.
_FIRST_USER, _USERS = 61184, 4096
# Process 1 of a sandbox. bubblewrap's own would outlive it, as a zombie where nothing reaps
# orphans. The command is a child, since process 1 ignores even abort(), and the shell is silent.
_INIT = ("sh", "-c", 'exec 3>&2 2>&-; (exec "$@" 2>&3 3>&-); exit $?', "sh")


def in_bubblewrap(options: Sequence[str], command: Sequence[str], folder: Path) -> Sequence[str]:
    """New namespaces, in which only the tools can be read and only one folder written."""
    name = str(folder)
    own = ("--dir", str(folder.parent), "--bind", name, name, "--bind", name, "/dev/shm")
    sealed = ("--remount-ro", "/dev", "--remount-ro", "/")
    inside = (*_INIT, *_without_privileges(folder), "env", "-C", name, *command)
    return [*_bare_environment(folder), *options, *own, *sealed, *inside]


def as_another_user(command: Sequence[str], folder: Path) -> Sequence[str]:
    """For a container that allows no namespaces. File permissions are all that hide anything."""
    script = str(Path(__file__).with_name("offline.py"))
    supervisor = (sys.executable, "-I", "-S", script)
    return [*_bare_environment(folder), *supervisor, *_without_privileges(folder), *command]


def start(kind: str, simcc: Path, gpu: Backend, secrets: Sequence[Path]) -> Wrap | None:
    """The sandbox, once it has been seen to run the compiler and to hide the secrets."""
    if kind == "none":
        return None
    hidden = [ROOT, *secrets]
    wrap: Wrap = as_another_user
    if kind == "bubblewrap":
        if complaint := _BUBBLEWRAP.complaint():
            raise _stopped(complaint)
        wrap = functools.partial(in_bubblewrap, tuple(_options(simcc, gpu, hidden)))
    elif os.geteuid() != 0:
        raise _stopped("only root can run code as another user")
    if os.geteuid() == 0 and (lacking := _lacking_to_lend()):
        raise _stopped(f"root has no {' or '.join(lacking)} here")

    if complaint := _try(wrap, [str(simcc), "--version"]):
        raise _stopped(complaint)
    for path in hidden:
        if kind == "user" and not _try(wrap, ["test", "-r", str(path), "-o", "-x", str(path)]):
            raise _stopped(f"other users can reach {path}; close it to them with chmod go-rwx")
        if (
            kind == "bubblewrap"
            and (file := _witness(path))
            and not _try(wrap, ["test", "-f", str(file)])
        ):
            raise _stopped(f"submitted code could see {file}")
    return wrap


def _stopped(cause: str) -> WorkbookError:
    return WorkbookError(
        f"the sandbox cannot start, so nothing was graded: {cause}\n"
        "docs/sandbox.md lists the usual causes. To run submitted code with all of your own "
        "rights, add: --sandbox none"
    )


def _try(wrap: Wrap, command: Sequence[str]) -> str:
    """What went wrong, if the command failed."""
    with tempfile.TemporaryDirectory(prefix="workbook-") as name:
        whole = wrap(command, Path(name).resolve())
        run = subprocess.run(whole, cwd=name, capture_output=True, text=True, errors="replace")
    return run.stderr.strip() or f"exit status {run.returncode}" if run.returncode else ""


def _witness(path: Path) -> Path | None:
    """A file that shows whether `path` can be seen. A folder may exist only to hold a tool."""
    files = (Path(parent, name) for parent, _, names in os.walk(path) for name in sorted(names))
    return path if path.is_file() else next((each for each in files if not each.is_symlink()), None)


def _options(simcc: Path, gpu: Backend, hidden: Sequence[Path]) -> Iterator[str]:
    yield str(_BUBBLEWRAP.find())
    yield from ("--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts")
    yield from ("--as-pid-1", "--die-with-parent", "--cap-drop", "ALL")
    if os.geteuid() == 0:
        yield from ("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID")  # to stop being root
    yield from ("--proc", "/proc", "--dev", "/dev")
    shown = {path for path in _tools(simcc, gpu) if path.exists()}
    covered = {
        place / secret.relative_to(place.resolve())
        for place in shown
        for secret in (*hidden, Path.home().resolve(), Path(tempfile.gettempdir()).resolve())
        if secret.is_relative_to(place.resolve()) and secret.exists()
    }
    # Outer paths come first, so that a .venv shows inside a workbook that is hidden inside /usr.
    for path in sorted(shown | covered, key=lambda each: (len(each.parts), each)):
        yield from ("--dir", str(path.parent))  # else bubblewrap closes it to other users
        if path not in covered:
            yield from ("--ro-bind", str(path), str(path))
        elif path.is_dir():
            yield from ("--tmpfs", str(path))
        else:
            yield from ("--ro-bind", os.devnull, str(path))
    for path in sorted(covered):
        yield from ("--remount-ro", str(path)) if path.is_dir() else ()
    if gpu.devices:
        yield from ("--ro-bind", "/sys", "/sys")
        for device in (*Path("/dev").glob("nvidia*"), *Path("/dev").glob("dxg")):
            yield from ("--dev-bind", str(device), str(device))


def _tools(simcc: Path, gpu: Backend) -> Iterator[Path]:
    """Everything that submitted code may read."""
    system = [Path(name) for name in _SYSTEM]
    names = (*_TOOLS, os.environ.get("SIMCC_CXX", ""), gpu.nvcc if gpu.devices else "")
    programs = [Path(found) for found in map(shutil.which, filter(None, names)) if found]
    prefixes = {Path(sys.prefix), Path(sys.base_prefix), Path(sys.base_prefix).resolve()}
    prefixes |= {each.resolve().parents[1] for each in programs}
    others = {simcc, simcc.parent / "lib" / "simcc", *programs, *map(Path, _package_folders())}
    others |= {Path(each) for each in os.environ.get("LD_LIBRARY_PATH", "").split(":")}
    others |= set(filter(None, [cccl.folder(simcc)]))
    for prefix in prefixes:  # a compiler in ~/bin must not bring the whole home with it
        parts = (prefix / name for name in ("bin", "include", "lib", "lib64", "libexec"))
        others |= set(parts) if Path.home().is_relative_to(prefix) else {prefix}
    yield from system
    for path in filter(Path.is_absolute, others):
        is_inside_another = any(place in path.parents for place in (*system, *others))
        if not is_inside_another or path.is_relative_to(ROOT):
            yield path


def _package_folders() -> list[str]:
    """Those from which this Python imports, and one with no home or environment would not."""
    extra = (site.getusersitepackages(), *os.environ.get("PYTHONPATH", "").split(":"))
    return [each for each in sys.path if each and each in extra and Path(each).resolve() != ROOT]


def _bare_environment(folder: Path) -> list[str]:
    variables = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    variables |= {"HOME": str(folder), "USER": "student", "LANG": "C.UTF-8"}
    if packages := _package_folders():
        variables["PYTHONPATH"] = ":".join(packages)
    return ["env", "-i", *map("=".join, variables.items())]


def _without_privileges(folder: Path) -> tuple[str, ...]:
    """Root owns the devices and obeys no limit on processes, so it lends the folder to a user."""
    counted = ("prlimit", f"--nproc={_MOST_THREADS}")
    if os.geteuid() != 0:
        # Before Linux 5.14 the limit would count the user's processes outside the sandbox too.
        kernel = tuple(map(int, re.findall(r"\d+", os.uname().release)[:2]))
        return counted if kernel >= (5, 14) else ()
    user = _FIRST_USER + os.getpid() % _USERS
    _lend(folder, user)
    identity = (f"--reuid={user}", f"--regid={user}", "--clear-groups")
    return (*counted, "setpriv", *identity, "--inh-caps=-all", "--no-new-privs", "--pdeathsig=KILL")


def _lacking_to_lend() -> list[str]:
    """The capabilities without which root cannot give a folder away, or use it afterwards."""
    held = int(Path("/proc/self/status").read_bytes().partition(b"CapEff:")[2].split()[0], 16)
    return [name for bit, name in enumerate(("CAP_CHOWN", "CAP_DAC_OVERRIDE")) if ~held >> bit & 1]


def _lend(folder: Path, user: int) -> None:
    """Another command may be running there, so files can vanish and folders can become links."""
    for _, _, names, parent in os.fwalk(folder):
        os.fchown(parent, user, user)
        for name in names:
            with contextlib.suppress(FileNotFoundError):
                # A second name could be that of a file elsewhere.
                if os.lstat(name, dir_fd=parent).st_nlink == 1:
                    os.chown(name, user, user, dir_fd=parent, follow_symlinks=False)
