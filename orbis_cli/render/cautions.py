"""Cautions as sentences, each with its way out."""

from pathlib import Path

from orbis_cli import facts as f
from orbis_cli.messages.sentences import Command, Flags, Lines, Message, Names, Remedy, Sentences, Term, Words
from orbis_cli.render.sentences.entries import told
from orbis_cli.render.sentences.story import standing


def caution_told(fact: f.Caution, file: Path) -> Words:
    """`file` is the save that a next step names."""
    return _about_the_save(fact, file) or _about_mail(fact, file)


def _about_the_save(fact: f.Caution, file: Path) -> Words | None:
    match fact:
        case f.Problem(error):
            return error.advice
        case f.Notice(words):
            return words
        case f.SecondFile(first):
            return Message(
                "{file} is a second file of the game in {first}. A change here counts for the real game: "
                "this machine will expect it in {first} too.",
                file=file,
                first=first,
            )
        case f.RecordsPutBack():
            return Sentences(
                Message("{file} had lost a join, a message or a request. That is put back.", file=file),
                Remedy(
                    "Pass the save on. To combine two copies, do not copy one over the other, "
                    "but type: {command}",
                    command=Command("receive", Term("placeholder", "FILE"), "--into", file),
                ),
            )
        case f.ActingWithNoSeat(name):
            return Message("This machine holds no seat, so this is done in the name of {name}.", name=name)
        case f.SeatsShareSecrets(names):
            return Message(
                "This machine holds the seats of {names}: they have no secrets from each other.",
                names=Names(names),
            )
        case f.DoneElsewhere(event) if event.turn and event.turn.entry.new_chain:
            turn = event.turn.entry
            return Message(
                "{name}'s turn {turn} was played on another computer.", name=turn.player, turn=turn.turn
            )
        case f.OwnEntryReplaced(event):
            return Message(
                "What you last did here is gone from this copy. In its place it has: {entry}",
                entry=told(event),
            )
        case f.DoneElsewhere(event):
            return Message(
                "This has your name on it, and was not made on this computer: {entry}", entry=told(event)
            )
        case f.OtherCopy():
            return _other_copy(fact)
        case f.KeyChanged():
            return _key_changed(fact)
        case f.Replaced(kept, None):
            return Message(
                "{file} held something that this program cannot read. It is kept as {kept}.",
                file=file,
                kept=kept,
            )
        case f.Replaced(kept, name):
            return Message(
                "{file} held the game '{game}'. It is kept as {kept}.", file=file, game=name, kept=kept
            )
        case f.FileCalledSealed():
            return Remedy(
                "This game is open, in a file called sealed. For a sealed game, add: {flag}",
                flag=Flags("--sealed"),
            )
    return None


def _about_mail(fact: f.Caution, file: Path) -> Words:
    address = Term("placeholder", "ADDRESS")
    match fact:
        case f.HostChanged(name, host):
            return Message("{name} is now hosted by {host}, and no longer here.", name=name, host=host)
        case f.HostedElsewhere(name):
            return Sentences(
                Message(
                    "The game names you as the host of {name}, but another machine hosts them.", name=name
                ),
                Remedy("If that is news to you, tell the others."),
            )
        case f.GuestNotHosted(name):
            return Remedy(
                "{name} was your guest before, and has no host in this game. To host them: {command}",
                name=name,
                command=Command("host", file, name, "--send"),
            )
        case f.NoAddress(names):
            name_typed = names[0] if len(names) == 1 else Term("placeholder", "NAME")
            add = Remedy("To add one: {command}", command=Command("address", file, name_typed, address))
            return Sentences(Message("There is no address for {names}.", names=Names(names)), add)
        case f.NoOwnAddress(guests):
            steps = Lines(Command("config", "address", address), Command("host", file, *guests), indent=2)
            return Lines(
                Message("This machine has no address, so the guests' mails will have no links to tap."),
                Remedy("Set it, and tell the game:\n{commands}", commands=steps),
            )
        case f.HostHasNoAddress(host, guest):
            return Sentences(
                Message("There is no address for {host}, who hosts {name}.", host=host, name=guest),
                Remedy(
                    "Add it to the mail yourself, or have them set one and run: {command}",
                    command=Command("host", file, guest),
                ),
            )
        case f.GuestStopped(name):
            return Message("{name} wrote stop, and gets no more mail until they write start.", name=name)
        case f.Bounced(name, sent_to):
            return Lines(
                Message("A mail to {name} ({address}) came back undelivered.", name=name, address=sent_to),
                Remedy(
                    "Correct the address, and send it again:\n  {correct}\n  {send}",
                    correct=Command("address", file, name, address),
                    send=Command("send", file),
                ),
            )
        case f.WrongSender(name, sender):
            change = Command("address", file, name, address)
            return Sentences(
                Message(
                    "A reply for {name} came from {sender}, and was not played.", name=name, sender=sender
                ),
                Remedy("If {name} has a new address: {command}", name=name, command=change),
            )
        case f.FormerGuestReplied(name):
            return Message("{name} has replied, but is no longer hosted here.", name=name)
        case f.GuestsHeldUp():
            return Remedy(
                "The guests of {file} wait until you push your change: {command}",
                file=file,
                command=Command("sync", file),
            )
        case f.CodeTooLong(most):
            cause = Message(
                "This message is longer than the {most:,} characters that some chats allow.", most=most
            )
            return Sentences(cause, Remedy("There, send {file} itself.", file=file))
        case f.LocalInstallUrl(url):
            return Sentences(
                Message(
                    "The mail tells newcomers to install from {path}, which is on this machine.", path=url
                ),
                Remedy(
                    "Name a URL that they can reach, and send again: {command}",
                    command=Command("config", "install-url", Term("placeholder", "URL")),
                ),
            )
    raise NotImplementedError(fact)


def _other_copy(fact: f.OtherCopy) -> Words:
    save, file, comparison = fact.save, fact.file, fact.comparison
    if comparison.verdict == "further":
        return Sentences(
            Message("{file} is a newer copy, at {standing}.", file=file, standing=standing(fact.other)),
            Remedy("To take it: {command}", command=Command("receive", file, "--into", save)),
        )
    where = comparison.clash or Message(
        "Where {save} has '{ours}', it has '{theirs}'.",
        save=save,
        ours=told(fact.game.events[comparison.shared]),
        theirs=told(fact.other.events[comparison.shared]),
    )
    return Lines(
        Sentences(Message("{file} is a fork of {save}.", file=file, save=save), where),
        Remedy(
            "Agree on a side. To keep {save}, delete the other file. To take the other: {command}",
            save=save,
            command=Command("receive", file, "--into", save, "--theirs"),
        ),
    )


def _key_changed(fact: f.KeyChanged) -> Words:
    name, if_news = fact.name, Remedy("If that is news to you, tell the others.")
    match fact.how:
        case "replaced":
            return Sentences(
                Message("The seat of {name} now has a key that is not this machine's.", name=name), if_news
            )
        case "never here":
            return Message(
                "This machine has no key for the seat of {name}, and no request of its own waits.", name=name
            )
        case "asked for":
            return Sentences(
                Message("Someone has asked to replace {name}'s key or seat.", name=name), if_news
            )
