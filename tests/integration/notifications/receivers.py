"""A real SMTP server and a real HTTP receiver on loopback, which can also refuse and hang."""

import asyncio
import email
import email.policy
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from aiosmtpd.controller import Controller

from tests.integration.processes import free_port


class Mailbox:
    """`answers` are for the next mails, each of which it has seen by then. Later ones it takes."""

    def __init__(self):
        self.seen, self.answers = [], []

    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.seen.append(SimpleNamespace(to=envelope.rcpt_tos, head=mail, text=mail.get_content()))
        answer = self.answers.pop(0) if self.answers else "250 OK"
        if answer == "hang":
            await asyncio.sleep(60)
        return answer


@contextmanager
def mail_server(**options):
    mailbox = Mailbox()
    mailbox.port = free_port()
    server = Controller(mailbox, "127.0.0.1", mailbox.port, server_hostname="mail.test", **options)
    server.start()
    try:
        yield mailbox
    finally:
        server.stop()


@contextmanager
def http_receiver():
    """`answers` are the next statuses, or "hang". After them it answers 204."""
    receiver, ended = SimpleNamespace(seen=[], answers=[]), threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            receiver.seen.append(SimpleNamespace(path=self.path, head=self.headers, body=body))
            answer = receiver.answers.pop(0) if receiver.answers else 204
            if answer == "hang":
                ended.wait()
                return
            self.send_response(answer)
            self.send_header("location", "/elsewhere")
            self.end_headers()

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        receiver.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield receiver
        finally:
            ended.set()
            server.shutdown()
