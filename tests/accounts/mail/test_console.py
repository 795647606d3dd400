import io

from django.core.mail import EmailMessage

from accounts.mail.console import ConsoleBackend


def test_the_console_shows_russian_and_long_links_as_they_are():
    console, link = io.StringIO(), "http://localhost/" + "a=" * 600
    ConsoleBackend(stream=console).send_messages([EmailMessage("Сброс", f"Ссылка:\n{link}", to=["a@b.c"])])
    assert f"To: a@b.c\nSubject: Сброс\n\nСсылка:\n{link}\n" in console.getvalue()
