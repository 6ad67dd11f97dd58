"""Handing one plain-text mail to the operator's server."""

import asyncio
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from email.message import EmailMessage
from email.utils import format_datetime
from urllib.parse import unquote, urlsplit

from casewright_owner.kernel.retries import ATTEMPT_SECONDS
from casewright_owner.settings import Settings

_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}


@dataclass(frozen=True)
class Mail:
    id: str
    to: str
    # Ours alone. What people wrote goes in the body, where no line of it can become a header.
    subject: str
    body: str


async def send(settings: Settings, mail: Mail, now: datetime) -> str | None:
    """Returns what went wrong, in a sentence that quotes nothing from the server."""
    # Most sites send none, and need not load it.
    import aiosmtplib

    assert settings.smtp
    assert settings.mail_from
    server, site = urlsplit(settings.smtp), urlsplit(settings.public_url).hostname
    message = EmailMessage()
    message["From"], message["To"] = f"Casewright <{settings.mail_from}>", mail.to
    message["Subject"], message["Date"] = mail.subject, format_datetime(now)
    message["Message-ID"] = f"<{mail.id}@{settings.mail_from.partition('@')[2]}>"
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(mail.body, cte="quoted-printable")
    client = aiosmtplib.SMTP(
        hostname=server.hostname,
        port=server.port or _PORTS[server.scheme],
        username=server.username and unquote(server.username),
        password=server.password and unquote(server.password),
        local_hostname=site,
        use_tls=server.scheme == "smtps",
        start_tls=server.scheme == "smtp",
    )
    try:
        # Not `async with`, which would wait for a server that hangs to answer its goodbye.
        with closing(client):
            async with asyncio.timeout(ATTEMPT_SECONDS):
                await client.connect()
                await client.send_message(message)
            with suppress(aiosmtplib.SMTPException, OSError):
                await client.quit(timeout=1)
    except TimeoutError:
        return "The mail server did not answer in time."
    except aiosmtplib.SMTPRecipientsRefused as refused:
        return f"The mail server refused the address, with code {refused.recipients[0].code}."
    except aiosmtplib.SMTPAuthenticationError:
        return "The mail server refused this site's user name or password."
    except aiosmtplib.SMTPResponseException as refused:
        return f"The mail server refused the mail, with code {refused.code}."
    except (aiosmtplib.SMTPException, OSError):
        how = "a" if server.scheme == "smtp+plain" else "a trusted, encrypted"
        return f"There is not {how} connection to the mail server."
    return None
