"""The ways of passing a change on. Each is imported only if it is asked for."""

from orbis_cli.app.session import Route


def routes(push: bool, send: bool) -> list[Route]:
    chosen: list[Route] = []
    if push:
        from orbis_cli.app.git.route import Git

        chosen.append(Git())
    if send:
        from orbis_cli.app.hosting.send import Mail

        chosen.append(Mail())
    return chosen
