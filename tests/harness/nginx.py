"""A real nginx and a real Caddy with https on a loopback port, running the sites that we ship."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.harness.server import free_port, wait_until

_SITE = Path(__file__).parents[2] / "deploy" / "nginx.conf"
_CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
    "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)
_BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def find_nginx():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def make_certificate(folder, user=None):
    """`fullchain.pem` and `privkey.pem`, self-signed for 127.0.0.1."""
    subprocess.run(_CERTIFICATE.split(), cwd=folder, user=user, check=True, capture_output=True)


@contextmanager
def nginx(folder, upstream, *, location="/", directives=""):
    """Gives its address. `upstream` is for `proxy_pass`; `directives` go in the server block."""
    make_certificate(folder)
    port, site = free_port(), _SITE.read_text()
    for shipped, ours in {
        "listen 443": f"{directives} listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/cards.example.org": str(folder),
        "location / {": f"location {location} {{",
        "http://127.0.0.1:8000": upstream,
    }.items():
        assert shipped in site
        site = site.replace(shipped, ours)
    buffers = " ".join(f"{name}_temp_path {name};" for name in _BUFFERS)
    user = "user root;" if os.geteuid() == 0 else ""
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; {user} pid nginx.pid; events {{}}\n"
        f"http {{ access_log access.log; {buffers}\n{site}}}"
    )
    with _running([find_nginx(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port) as site:
        yield site


@contextmanager
def caddy(folder, upstream, *, prefix="", directives=""):
    """Gives its address. It strips `prefix`. It is given a certificate, and fetches none."""
    make_certificate(folder)
    port, site = free_port(), _SITE.with_name("Caddyfile").read_text()
    ours = f"bind 127.0.0.1\ntls {folder}/fullchain.pem {folder}/privkey.pem\n{directives}\n"
    if prefix:
        ours += f"uri strip_prefix {prefix}\n"
    assert "{$DOMAIN} {\n" in site
    (folder / "Caddyfile").write_text(
        "{\nadmin off\nauto_https off\nlog {\nlevel error\n}\n}\n"
        + site.replace("{$DOMAIN} {\n", "{$DOMAIN} {\n" + ours)
    )
    variables = {"DOMAIN": f"https://:{port}", "UPSTREAM": upstream}
    variables |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    command = [shutil.which("caddy"), "run", "--config", folder / "Caddyfile"]
    with _running(command, port, env=variables) as address:
        yield address


@contextmanager
def _running(command, port, **options):
    process = subprocess.Popen(command, **options)

    def listening():
        assert process.poll() is None, f"{command[0]} did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(listening)
        yield f"https://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()
