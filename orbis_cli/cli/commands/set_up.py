"""Set up and repair: the mail account, addresses, settings, checking and restoring a save."""

from pathlib import Path
from typing import Annotated

import typer

from orbis_cli.cli.language import warnings_about_encoding
from orbis_cli.cli.options import (
    DEFAULT_SAVE,
    Json,
    Save,
    Yes,
)
from orbis_cli.cli.output import console
from orbis_cli.cli.sessions import session_for, this_machine
from orbis_cli.cli.telling import (
    tell_arrival,
)
from orbis_cli.errors import OrbisError
from orbis_cli.messages import AsTyped, Command, Lines, Message, Plural, Remedy, Sentences, Term
from orbis_cli.store.settings import (
    CHANNELS,
    load_settings,
    masked,
    repair_settings,
    save_settings,
    setting_named,
)


def setup(
    settings: Annotated[
        list[str] | None,
        typer.Argument(metavar="KEY=VALUE", help="Settings to take instead of asking. See: orbis config"),
    ] = None,
    as_json: Json = False,
) -> None:
    """Set up a mail account. It asks, tries the answers, and keeps them if they work.

    Gmail takes an app password or OAuth2. Outlook takes only OAuth2: give a token-command that prints
    an access token.

    \b
    orbis setup
    orbis setup address=ann@example.org sendmail=msmtp
    orbis setup notify=ntfys://ntfy.sh/TOPIC
    """
    from orbis_cli.cli.account_prompts import ask_about, ask_for_password
    from orbis_cli.mail.account import try_out
    from orbis_cli.mail.server import PASSWORD_VARIABLE, keep_in_keyring
    from orbis_cli.saves.alerts import try_channels

    home = this_machine().home
    example = Remedy(
        "Give the settings as KEY=VALUE, as in: {command}",
        command=Command("setup", AsTyped("address=ann@example.org sendmail=msmtp")),
    )
    if any("=" not in pair for pair in settings or ()):
        raise OrbisError("usage", Message("A setting lacks its value."), remedy=example)
    if settings:
        pairs = (setting.partition("=") for setting in settings)
        chosen, typed = load_settings(home).changed({key: value for key, _, value in pairs}), None
    elif console.can_ask:
        chosen = ask_about(load_settings(home))
        typed = ask_for_password(chosen)
    else:
        raise OrbisError("usage", Message("There is no terminal to ask at."), remedy=example)
    named = {setting_named(setting.partition("=")[0]) for setting in settings or ()}
    is_about_mail = not named or not named.issubset({*CHANNELS, "language"})
    if is_about_mail and not (chosen.address and (chosen.can_send or chosen.imap_host)):
        raise OrbisError(
            "usage", Message("An account needs an address, and one of sendmail, smtp-host and imap-host.")
        )
    try:
        worked = try_out(chosen, typed) if is_about_mail else []
        worked += [line for name in CHANNELS if name in named for line in try_channels(chosen, name)]
    except OrbisError as error:
        raise error.followed_by(Message("The settings were not kept.")) from None
    save_settings(home, chosen)
    if typed and not keep_in_keyring(typed):
        advice = Remedy("Set {variable}, or a password-command.", variable=PASSWORD_VARIABLE)
        console.warn(
            [Sentences(Message("This machine has no keyring, so the password was not kept."), advice)]
        )
    console.report(
        {"ok": True, "tried": list(map(str, worked))}, Lines(*worked, Message("The settings are kept."))
    )


def address(
    save: Save,
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="A player.")] = None,
    new_address: Annotated[
        str | None, typer.Argument(metavar="ADDRESS", help="Where their mail goes from now on.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The language of their mail: en or ko.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List a game's mail addresses, or add or override one on this machine.

    \b
    orbis address save.json Bo bo@example.org
    """
    from orbis_cli.mail.addresses import addresses

    book = addresses(session_for(save), name, new_address, language)
    lines = [
        f"{player}: {found or Term('address', 'no address')}"
        + ("" if book.is_all_english else f" ({book.languages[player]})")
        for player, found in book.addresses.items()
    ]
    data = {"addresses": book.addresses} if book.is_all_english else book._asdict()
    console.report(data, Lines(*lines))


def config(
    key: Annotated[str | None, typer.Argument(metavar="KEY", help="The setting.")] = None,
    value: Annotated[
        str | None, typer.Argument(metavar="VALUE", help="Its new value; an empty one resets it.")
    ] = None,
    repair: Annotated[
        bool, typer.Option("--repair", help="Set damaged settings aside, and keep what can be read.")
    ] = False,
    as_json: Json = False,
) -> None:
    """List this machine's settings, or change one.

    \b
    orbis config
    orbis config language ko
    orbis config install-url https://example.org/orbis.git
    """
    if repair and (kept := repair_settings(this_machine().home)):
        console.warn([kept])
    settings = load_settings(this_machine().home)
    if key is not None and value is not None:
        settings = settings.changed({key: value})
        if setting_named(key) in CHANNELS:
            from orbis_cli.saves.alerts import require_usable

            require_usable(settings, setting_named(key))
        save_settings(this_machine().home, settings)
    chosen = settings.model_dump(include={setting_named(key)} if key else None)
    chosen |= {name: masked(chosen[name]) for name in CHANNELS if name in chosen}
    shown = {name.replace("_", "-"): setting for name, setting in chosen.items()}
    console.report(shown, Lines(*(f"{name} = {setting or ''}".rstrip() for name, setting in shown.items())))
    if "language" in shown and not as_json:
        console.warn(warnings_about_encoding())


def verify(
    save: Annotated[
        Path | None, typer.Argument(metavar="SAVE", help="The game's JSON file.", readable=False)
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="REV", help="Check each save that changed since this commit.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="REV", help="With --since: the commit to stop at.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Check a save in full, or check that saves in git only grew.

    \b
    orbis verify save.json
    orbis verify --since origin/main
    """
    from orbis_cli.git.verify import verify_since
    from orbis_cli.render.text.verify import verify_listing
    from orbis_cli.saves.cautions import warnings_about_copies
    from orbis_cli.saves.verify import verify as check_save

    if since is not None:
        folder = save.parent if save and not save.is_dir() else save or Path()
        checked = verify_since(this_machine(), folder, since, until)
        lines = [Message("{file} only grew.", file=path) for path in checked]
        total = Plural("Checked {count} changed save.", "Checked {count} changed saves.", len(checked))
        console.report({"ok": True, "checked": checked}, Lines(*lines, total))
    elif until is not None:
        example = Remedy(
            "For example: {command}", command=Command("verify", "--since", "OLD", "--until", "NEW")
        )
        raise OrbisError("usage", Message("--until goes with --since."), remedy=example)
    else:
        summary = check_save(save or DEFAULT_SAVE)
        console.report(summary, verify_listing(save or DEFAULT_SAVE, summary))
        path = save or DEFAULT_SAVE
        console.warn(warnings_about_copies(this_machine(), this_machine().load(path), path))


def restore(
    save: Save = DEFAULT_SAVE,
    game: Annotated[
        str | None, typer.Option(metavar="ID", help="Which game, if SAVE is gone and was elsewhere.")
    ] = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Bring back the furthest copy that this machine has seen.

    \b
    orbis restore save.json
    """
    from orbis_cli.saves.restore import restore as bring_back

    session = session_for(save, yes=yes)
    tell_arrival(session.show(bring_back(session, game)))
