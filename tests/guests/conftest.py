import pytest

from orbis_cli.guests import send
from orbis_cli.mail import turn_mail
from tests.support.guests import Letterbox


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    """Drawing them would be most of these tests' time, and others look at the picture."""
    for module, name in ((send, "light_png_of"), (turn_mail, "png_of")):
        monkeypatch.setattr(module, name, lambda svg: b"picture")


@pytest.fixture
def box(ann):
    """Ann, with no account, is the referee of Bo and Cy. Bo is to move, and both have had their mail."""
    ann.ok("config address ann@example.org")
    ann.ok("new --seed 1 --players", "Bo <bo@example.org>,Cy <cy@example.org>")
    ann.ok("host save.json Bo Cy --as Ann --send")
    return Letterbox(ann)
