"""nginx on loopback, with the configuration that docs/hosting.md gives and a new certificate."""

import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.postgres import free_port

NAME = "club.example"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
OPENSSL = shutil.which("openssl")

_MANUAL = Path(__file__).parents[1] / "docs" / "hosting.md"
_AROUND = """
daemon off; master_process off; pid nginx.pid; error_log error.log;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    {}
}}
"""


class Through(httpx.HTTPTransport):
    """Takes every request to the proxy on loopback, whose certificate must be for NAME."""

    def __init__(self, port, certificate):
        super().__init__(verify=ssl.create_default_context(cafile=certificate))
        self.port = port

    def handle_request(self, request):
        url = request.url.copy_with(host="127.0.0.1", port=self.port)
        parts = {"headers": request.headers, "stream": request.stream}
        extensions = {**request.extensions, "sni_hostname": NAME}
        return super().handle_request(
            httpx.Request(request.method, url, **parts, extensions=extensions)
        )


@contextmanager
def proxy(folder, upstream):
    """Gives a maker of transports. nginx logs by default, to files in the folder."""
    port = free_port()
    (block,) = re.findall(r"```nginx\n(.*?)```", _MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        f"/etc/letsencrypt/live/{NAME}": str(folder),
        "http://127.0.0.1:8000": upstream,
    }.items():
        assert theirs in block
        block = block.replace(theirs, ours)
    (folder / "nginx.conf").write_text(_AROUND.format(block))
    certify = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem"
        f" -out fullchain.pem -subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
    )
    subprocess.run([OPENSSL, *certify.split()], cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as nginx:
        try:
            _wait_for(nginx, port)
            yield lambda: Through(port, folder / "fullchain.pem")
        finally:
            nginx.terminate()


def _wait_for(nginx, port):
    while nginx.poll() is None:
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port)).close()
        time.sleep(0.02)
    raise AssertionError("nginx stopped as it started")
