#!/usr/bin/python3
"""A webhook on port 8025 that notes each body, and fails while /root/refuse exists."""
import http.server
import os


class Hook(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        refused = os.path.exists("/root/refuse")
        if not refused:
            with open("/root/hooks", "ab") as hooks:
                hooks.write(body + b"\n")
        self.send_response(503 if refused else 204)
        self.end_headers()


http.server.HTTPServer(("127.0.0.1", 8025), Hook).serve_forever()
