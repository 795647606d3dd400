"""A mail server on loopback, which keeps what it is given."""

import threading
from base64 import b64decode
from socketserver import StreamRequestHandler, ThreadingTCPServer

USER, PASSWORD = "club", "sesame"
UNKNOWN = "nobody@example.com"


class MailServer(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Conversation)
        self.recipients = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def url(self, password=PASSWORD):
        return f"smtp://{USER}:{password}@127.0.0.1:{self.server_address[1]}"


class Conversation(StreamRequestHandler):
    def handle(self):
        self.say("220 hello")
        for line in self.rfile:
            self.say(self.answer(*line.decode().split()))

    def say(self, words):
        self.wfile.write(f"{words}\r\n".encode())

    def answer(self, verb, *words):
        match verb.upper():
            case "EHLO":
                return "250-hello\r\n250 AUTH PLAIN"
            case "AUTH":
                is_right = b64decode(words[1]).decode() == f"\0{USER}\0{PASSWORD}"
                return "235 welcome" if is_right else "535 <b>Wrong</b> password"
            case "RCPT":
                self.to = words[0].partition(":")[2].strip("<>")
                return "550 No such user" if self.to == UNKNOWN else "250 fine"
            case "DATA":
                self.say("354 go on")
                while self.rfile.readline() not in (b".\r\n", b""):
                    pass
                self.server.recipients.append(self.to)
        return "221 bye" if verb.upper() == "QUIT" else "250 fine"
