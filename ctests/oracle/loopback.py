"""Echoes the file `words` over a loopback TCP connection between two threads of this process."""

import socket
import threading


def echo(server):
    connection, _ = server.accept()
    with connection:
        while data := connection.recvmsg(30000)[0]:
            connection.sendall(data)


def send(client):
    client.sendmsg([b"two ", b"parts"])
    with open("words", "rb") as words:
        client.sendfile(words)
    client.shutdown(socket.SHUT_WR)


def main():
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket() as client:
        client.connect(server.getsockname())
        threads = [
            threading.Thread(target=echo, args=[server]),
            threading.Thread(target=send, args=[client]),
        ]
        for thread in threads:
            thread.start()
        with client.makefile("rb") as replies, open("words", "rb") as words:
            assert replies.read() == b"two parts" + words.read()
        for thread in threads:
            thread.join()


main()
