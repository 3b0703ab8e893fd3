"""The mail providers that are known by an address's domain."""

from typing import NamedTuple

from orbis_cli.messages import Remedy


class Provider(NamedTuple):
    domains: str
    smtp_host: str
    smtp_port: int
    imap_host: str
    advice: Remedy  # how to come by what it takes for a login
    takes_password: bool = True


PROVIDERS = (
    Provider(
        "gmail.com googlemail.com",
        "smtp.gmail.com",
        465,
        "imap.gmail.com",
        Remedy(
            "Gmail takes an app password, not your usual one. Switch on 2-Step Verification, "
            "then make one at https://myaccount.google.com/apppasswords"
        ),
    ),
    Provider(
        "icloud.com me.com mac.com",
        "smtp.mail.me.com",
        587,
        "imap.mail.me.com",
        Remedy(
            "iCloud takes an app-specific password, not your usual one. "
            "Make one under Sign-In and Security at https://account.apple.com"
        ),
    ),
    Provider(
        "yahoo.com ymail.com rocketmail.com yahoo.co.uk yahoo.de yahoo.fr yahoo.es yahoo.it yahoo.com.au",
        "smtp.mail.yahoo.com",
        465,
        "imap.mail.yahoo.com",
        Remedy(
            "Yahoo takes an app password, not your usual one. "
            "Make one at https://login.yahoo.com/account/security"
        ),
    ),
    Provider(
        "fastmail.com fastmail.fm fastmail.net fastmail.org",
        "smtp.fastmail.com",
        465,
        "imap.fastmail.com",
        Remedy(
            "Fastmail takes an app password, not your usual one. "
            "Make one in its security settings, with access to IMAP and SMTP."
        ),
    ),
    Provider(
        "naver.com",
        "smtp.naver.com",
        587,
        "imap.naver.com",
        Remedy(
            "Naver takes an app password, not your usual one. Switch on IMAP/SMTP in Naver Mail's settings, "
            "then make one under 2-step verification in your account's security settings."
        ),
    ),
    Provider(
        "daum.net hanmail.net",
        "smtp.daum.net",
        465,
        "imap.daum.net",
        Remedy(
            "Daum takes an app password, not your usual one. Switch on IMAP/SMTP in Daum Mail's settings, "
            "then make one under 2-step verification in your account's security settings."
        ),
    ),
    Provider(
        "outlook.com hotmail.com live.com msn.com outlook.kr live.co.kr hotmail.co.uk",
        "smtp-mail.outlook.com",
        587,
        "outlook.office365.com",
        Remedy(
            "Outlook cannot work with a password, not even an app password. "
            "It takes only OAuth2, from a token-command with a client id of your own."
        ),
        takes_password=False,
    ),
)


def provider_of(address: str) -> Provider | None:
    domain = address.rpartition("@")[2].lower()
    return next((provider for provider in PROVIDERS if domain in provider.domains.split()), None)


def provider_at(host: str) -> Provider | None:
    return next((each for each in PROVIDERS if host.lower() in (each.smtp_host, each.imap_host)), None)
