"""A Debian system in a folder, in which commands run apart from this machine."""

import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

from tools import CACHE, Word, apt_install, made_once, output, run

USER = "student"
HOME = f"/home/{USER}"


@dataclass(frozen=True)
class DebianRoot:
    folder: Path
    mounts: dict[str, Path] = field(default_factory=dict)  # a path inside, and the folder outside it shows

    def outside(self, path: str) -> Path:
        return self.folder / path.lstrip("/")

    def as_root(self, *command: Word) -> list[Word]:
        names = [word for file in ("/etc/resolv.conf", "/etc/hosts") for word in ("--ro-bind", file, file)]
        return [*self._enter(), *names, "env", "HOME=/root", "DEBIAN_FRONTEND=noninteractive", *command]

    def as_user(self, *command: Word, env: dict[str, str]) -> list[Word]:
        """The command for an ordinary user, with no network."""
        screens = ["--ro-bind", "/tmp/.X11-unix", "/tmp/.X11-unix"]
        user = ["setpriv", f"--reuid={USER}", f"--regid={USER}", "--clear-groups"]
        variables = [f"{name}={value}" for name, value in ({"HOME": HOME, "USER": USER} | env).items()]
        return [
            *self._enter(),
            "--unshare-net",
            *screens,
            "--chdir",
            HOME,
            *user,
            "env",
            *variables,
            *command,
        ]

    def apt_install(self, *packages: str) -> None:
        apt = ["apt-get", "-qq", "-o", "Dpkg::Options::=--force-unsafe-io", "-o", "Dpkg::Use-Pty=0"]
        run(*self.as_root(*apt, "update"))
        command = self.as_root(*apt, "install", "--yes", "--no-install-recommends", *packages)
        result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if result.returncode:
            sys.exit(result.stdout)

    def _enter(self) -> list[Word]:
        command: list[Word] = ["bwrap", "--bind", self.folder, "/", "--dev", "/dev", "--proc", "/proc"]
        for inside, outside in self.mounts.items():
            command += ["--bind", outside, inside]
        command += ["--chmod", "1777", "/dev/shm", "--clearenv", "--setenv", "LANG", "C.UTF-8"]
        return [*command, "--setenv", "PATH", "/usr/sbin:/usr/bin:/sbin:/bin"]


def cached_root(name: str, release: str, *packages: str) -> Path:
    """The least of a Debian release, plus these packages and one ordinary user."""
    if output("id", "-u").strip() != "0":
        sys.exit("This step sets up a Debian system in a folder, which only root may do. Run it with sudo.")
    apt_install("debootstrap", "debian-archive-keyring", "bubblewrap")
    for folder in made_once(name, (release, packages)):
        output("debootstrap", "--variant=minbase", release, folder)
        root = DebianRoot(folder)
        run(*root.as_root("useradd", "--create-home", "--user-group", USER))
        if packages:
            root.apt_install(*packages)
    return CACHE / name
