"""What is said of a file that is no sheet that we can read."""

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.messages import Command, Message, Remedy


def not_a_workbook(source: Source) -> OrbisError:
    cause = Message(
        "Cannot read {source}: it is damaged, has a password, or is not an .xlsx workbook.", source=source
    )
    remedy = Remedy("Open it in your spreadsheet program, and save or export it as .xlsx or .csv.")
    return OrbisError("not-orbis", cause, remedy=remedy)


def no_heading(source: Source) -> OrbisError:
    cause = Message(
        "Cannot read {source}: no row names the columns, such as era, colour and cost.", source=source
    )
    blank = Command("edition", "export", "--blank", "--out", "blank.xlsx")
    return OrbisError(
        "not-orbis", cause, remedy=Remedy("Copy the first row of an empty sheet: {command}", command=blank)
    )
