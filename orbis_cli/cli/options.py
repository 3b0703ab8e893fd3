"""Arguments and flags that mean the same in every command."""

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_SAVE = Path("save.json")

# Typer's own check of a path would report a missing permission as a usage error.
Save = Annotated[Path, typer.Argument(metavar="SAVE", help="The game's JSON file.", readable=False)]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
As = Annotated[str | None, typer.Option("--as", metavar="NAME", help="The player to act or look as.")]
At = Annotated[int | None, typer.Option("--at", metavar="N", help="The game after N turns.")]
After = Annotated[
    str | None, typer.Option("--after", metavar="HASH", help="Refuse unless the game's hash begins so.")
]
Turn = Annotated[int | None, typer.Option("--turn", metavar="N", help="Refuse unless turn N is next.")]
Note = Annotated[str | None, typer.Option("--note", metavar="TEXT", help="A few words for the others.")]
Push = Annotated[bool, typer.Option("--push", help="Fetch first; afterwards commit and push with git.")]
Send = Annotated[bool, typer.Option("--send", help="Afterwards send the turn mail.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing, and take the defaults.")]
Theirs = Annotated[
    bool, typer.Option("--theirs", help="At a fork or a dispute, take the other copy and keep yours.")
]
EditionOption = Annotated[
    Path | None,
    typer.Option("--edition", metavar="FILE", help="Tiles and gods to use instead of ours.", readable=False),
]
Jobs = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=256, help="Processes; by default one for each core.")
]
Into = Annotated[
    Path | None, typer.Option("--into", metavar="SAVE", help="Your copy of the game.", readable=False)
]
FolderArgument = Annotated[
    Path, typer.Argument(metavar="FOLDER", help="Where your games are.", readable=False)
]
