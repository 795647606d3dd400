"""What a mail server's refusal says."""

from smtplib import SMTPRecipientsRefused, SMTPResponseException

# SMTP's errors are OSErrors too. A bad address is a ValueError.
MAIL_ERRORS = (OSError, ValueError)
LONGEST_REASON = 300


def is_servers_fault(error: Exception) -> bool:
    return not isinstance(error, SMTPRecipientsRefused | ValueError)


def reason_of(error: Exception) -> str:
    """The server's own words if it answered, on one line."""
    match error:
        case SMTPRecipientsRefused(recipients=refused) if refused:
            words = _reply(*next(iter(refused.values())))
        case SMTPResponseException():
            words = _reply(error.smtp_code, error.smtp_error)
        case _:
            words = str(error) or type(error).__name__
    return "".join(filter(str.isprintable, " ".join(words.split())))[:LONGEST_REASON]


def _reply(code: int, text: bytes | str) -> str:
    return f"{code} {text.decode(errors='replace') if isinstance(text, bytes) else text}"
