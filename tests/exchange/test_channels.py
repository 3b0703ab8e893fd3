import pytest

from orbis_cli.exchange.alerts import channels_of
from orbis_cli.messages import Message
from orbis_cli.store.settings import urls_in
from tests.support.alerts import alert_server


@pytest.mark.parametrize("between", [" ", ",", ", ", " ; "])
def test_urls_are_parted_but_not_a_list_within_one(between):
    urls = ["json://127.0.0.1/a?to=x,y", "json://127.0.0.1/b"]
    assert urls_in(between.join(urls)) == urls


def test_each_of_two_urls_with_a_comma_gets_its_own_alert(ann):
    with alert_server() as one, alert_server() as other:
        ann.ok("setup", f"notify={one.url},{other.url}")
        assert len(one.taken()) == len(other.taken()) == 1


@pytest.mark.parametrize(
    "url", ["ntfys://ntfy.sh/TOPIC", "discord://WEBHOOK_ID/WEBHOOK_TOKEN", "json://127.0.0.1/a|json://b/c"]
)
def test_a_url_that_would_leak_is_refused_with_one_that_works(ann, url):
    (command,) = ann.refused(2, "usage", "config notify", url).commands
    assert ann.json(command) == {"notify": "ntfys://****"}


def test_a_stored_placeholder_gets_no_alert():
    with alert_server() as server:
        (channel,) = channels_of(f"{server.url}/TOPIC").values()
        assert not channel(Message("Nothing to do."), Message("Nothing to do.")) and not server.taken()


@pytest.mark.parametrize(("scheme", "package"), [("dbus", "dbus-python"), ("windows", "pywin32")])
def test_a_missing_package_is_named(ann, scheme, package, monkeypatch):
    from apprise.plugins import N_MGR

    monkeypatch.setattr(N_MGR[scheme], "enabled", False)
    assert package in ann.refused(2, "usage", "config notify", f"{scheme}://")
