"""Set up and repair: the mail account, addresses, settings, checking and restoring a save."""

from pathlib import Path
from typing import Annotated

import typer

from orbis_cli.api import settings as stored
from orbis_cli.api.folder import Folder
from orbis_cli.cli.language import warnings_about_encoding
from orbis_cli.cli.options import (
    DEFAULT_SAVE,
    Json,
    Save,
    Yes,
)
from orbis_cli.cli.output import console
from orbis_cli.cli.sessions import session_for, this_computer
from orbis_cli.cli.telling import (
    tell_arrival,
)
from orbis_cli.errors import OrbisError
from orbis_cli.messages import AsTyped, Command, Lines, Message, Plural, Remedy, Term


def setup(
    settings: Annotated[
        list[str] | None,
        typer.Argument(metavar="KEY=VALUE", help="Settings to take instead of asking. See: orbis config"),
    ] = None,
    as_json: Json = False,
) -> None:
    """Set up a mail account. It asks, tries the answers, and keeps them if they work.

    For Gmail, iCloud, Yahoo, Fastmail, Naver and Daum it needs only your address and an app password.
    Outlook takes no password: give a token-command that prints an OAuth2 access token.

    \b
    orbis setup
    orbis setup address=ann@example.org sendmail=msmtp
    orbis setup notify=ntfys://ntfy.sh/TOPIC
    """
    from orbis_cli.cli.account_prompts import ask_about, ask_for_password

    example = Remedy(
        "Give the settings as KEY=VALUE, as in: {command}",
        command=Command("setup", AsTyped("address=ann@example.org sendmail=msmtp")),
    )
    if any("=" not in pair for pair in settings or ()):
        raise OrbisError("usage", Message("A setting lacks its value."), remedy=example)
    if not settings and not console.can_ask:
        raise OrbisError("usage", Message("There is no terminal to ask at."), remedy=example)
    given: dict[str, str | int] = {
        key: value for key, _, value in (pair.partition("=") for pair in settings or ())
    }
    computer = this_computer()
    chosen = stored.with_given(stored.read(computer), given) if given else ask_about(stored.answers(computer))
    password = None
    if console.can_ask and stored.wants_password(computer, chosen, given):
        console.say(*(stored.advice_for(chosen) if given else ()))
        password = ask_for_password()
    trial = stored.set_up(computer, chosen, given, password)
    console.warn(trial.warnings)
    tried = {"ok": True, "tried": list(map(str, trial.worked))}
    kept = Message("Only the password is not kept.") if trial.warnings else Message("The settings are kept.")
    console.report(tried, Lines(*trial.worked, kept))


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
    book = session_for(save).address(name, new_address, language=language)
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
    if repair and (kept := stored.repair(this_computer())):
        console.warn([Message("The broken file is kept as {file}.", file=kept)])
    if key is not None and value is not None:
        stored.change(this_computer(), key, value)
    shown = stored.listed(this_computer(), key)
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
    from orbis_cli.render.text.verify import verify_listing

    if since is not None:
        folder = save.parent if save and not save.is_dir() else save or Path()
        checked = Folder(folder, home=this_computer()).verify(since, until)
        lines = [Message("{file} only grew.", file=path) for path in checked]
        total = Plural("Checked {count} changed save.", "Checked {count} changed saves.", len(checked))
        console.report({"ok": True, "checked": checked}, Lines(*lines, total))
    elif until is not None:
        example = Remedy(
            "For example: {command}", command=Command("verify", "--since", "OLD", "--until", "NEW")
        )
        raise OrbisError("usage", Message("--until goes with --since."), remedy=example)
    else:
        summary = session_for(save or DEFAULT_SAVE).verify()
        console.report(summary, verify_listing(save or DEFAULT_SAVE, summary))
        console.warn(Lines(*warning.split("\n")) for warning in summary["warnings"])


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
    tell_arrival(session_for(save, yes=yes).restore(game=game))


def site(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where to write it.", readable=False)],
    edition: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="An edition that its links may use. Give it once for each.", readable=False
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Write the static site that opens links. It needs Node.js and the network.

    \b
    orbis site orbis-site
    """
    from orbis_cli.web.site import write_site

    size = write_site(folder, edition or ())
    publish = Remedy(
        "Publish that folder, and give its address: {command}",
        command=Command("config", "site", Term("placeholder", "URL")),
    )
    told = Lines(Message("Wrote {file}.", file=folder / "index.html"), publish)
    console.report({"ok": True, "folder": str(folder), "bytes": size}, told)
