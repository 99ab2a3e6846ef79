"""Stand-ins for four HTTP devices, after the makers' docs and, for the Turing Pi, the source of bmcd.

Each has one port. Its first outlet feeds boards 2 and 3, by the files in /cluster/power.
"""

import base64
import hashlib
import http.server
import json
import pathlib
import re
import ssl
import threading
import urllib.parse

PASSWORD = 'pa"ss\\ w&rd'
FED = [pathlib.Path(f"/cluster/power/off-{board}") for board in (2, 3)]


def is_on():
    return not FED[0].exists()


def switch(on):
    for file in FED:
        file.unlink(missing_ok=True) if on else file.touch()


class Device(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        url = urllib.parse.urlsplit(self.path)
        status, body = self.answer(url.path, dict(urllib.parse.parse_qsl(url.query)))
        self.send_response(status)
        if status == 401:
            self.send_header("WWW-Authenticate", self.challenge)
        self.end_headers()
        self.wfile.write(json.dumps(body, separators=(",", ":")).encode())

    challenge = 'Basic realm="device"'

    def has_basic(self, user):
        return self.headers["Authorization"] == "Basic " + base64.b64encode(f"{user}:{PASSWORD}".encode()).decode()


class Tasmota(Device):
    def answer(self, path, query):
        if path != "/cm" or (query.get("user"), query.get("password")) != ("admin", PASSWORD):
            return 200, {"WARNING": "Need user=<username>&password=<password>"}
        if re.fullmatch("Power1? [01]", query["cmnd"]):
            switch(query["cmnd"].endswith("1"))
        state = {"POWER": "ON" if is_on() else "OFF"}
        status = {"StatusSTS": {"Heap": 25, **state}, "StatusSNS": {"ENERGY": {"Power": 9 * is_on()}}}
        return 200, status if query["cmnd"] == "Status 0" else state


class Shelly1(Device):
    def answer(self, path, query):
        if path == "/shelly":
            return 200, {"type": "SHPLG-S", "auth": True}
        if not self.has_basic("admin"):
            return 401, None
        if path == "/relay/0":
            switch(query["turn"] == "on")
            return 200, {"ison": is_on()}
        return (200, {"relays": [{"ison": is_on()}], "meters": [{"power": 9.25 * is_on()}]}) if path == "/status" else (404, None)


class Shelly2(Device):
    challenge = 'Digest qop="auth", realm="shellyplus", nonce="60dc59c6", algorithm=SHA-256'

    def has_digest(self):
        given = dict(re.findall(r'(\w+)="?([^",]*)', self.headers["Authorization"] or ""))
        digest = lambda *parts: hashlib.sha256(":".join(map(str, parts)).encode()).hexdigest()
        return given.get("response") == digest(
            digest("admin", "shellyplus", PASSWORD), "60dc59c6", given.get("nc"), given.get("cnonce"), "auth", digest("GET", self.path))

    def answer(self, path, query):
        if path == "/shelly":
            return 200, {"gen": 2, "auth_en": True}
        if not self.has_digest():
            return 401, None
        if path == "/rpc/Switch.Set" and query["id"] == "0":
            was_on = is_on()
            switch(query["on"] == "true")
            return 200, {"was_on": was_on}
        status = {"sys": {}, "switch:0": {"id": 0, "output": is_on(), "apower": 9.5 * is_on()}}
        return (200, status) if path == "/rpc/Shelly.GetStatus" else (404, None)


class TuringPi(Device):
    def answer(self, path, query):
        if not self.has_basic("root"):
            return 401, None
        if path != "/api/bmc" or query["type"] != "power":
            return 400, None
        if query["opt"] == "set":
            switch(query["node1"] == "1")
            return 200, {"response": [{"result": "ok"}]}
        return 200, {"response": [{"result": [{"node1": str(int(is_on())), "node2": "0", "node3": "0", "node4": "Unknown"}]}]}


for port, device in enumerate([Tasmota, Shelly1, Shelly2, TuringPi], 8001):
    server = http.server.HTTPServer(("", port), device)
    if device is TuringPi:
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain("/root/bmc.pem")
        server.socket = tls.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever).start()
