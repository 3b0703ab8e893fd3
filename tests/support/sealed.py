"""Sealed games between machines that pass files."""


def start_sealed(*machines, players=None):
    first, *others = machines
    first.ok(
        "new --sealed --name friday --players", players or ",".join(machine.name for machine in machines)
    )
    first.ok("join --as", first.name)
    for machine in others:
        machine.take_from(first)
        machine.ok("join --as", machine.name)
    for machine in others:
        first.take_from(machine)
    share(first, *others)


def share(sender, *others):
    for machine in others:
        if machine is not sender:
            machine.take_from(sender)


def play_rounds(machines, rounds):
    for machine in machines * rounds:
        machine.play()
        share(machine, *machines)


def tiles(view):
    return [cell["tile"] for row in view["market"] for cell in row]
