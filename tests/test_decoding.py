import pytest

from orbis_cli.decoding import decoded


@pytest.mark.parametrize(
    ("text", "encoding", "declared"),
    [
        ("Océan", "cp1252", None),
        ("불", "euc_kr", None),
        ("Zoë 김민수", "utf-8", "us-ascii"),
        ("Zoë", "utf-8", "no-such-set"),
        ("똠얌", "cp949", "ks_c_5601-1987"),
        ("Łódź", "iso-8859-2", "iso-8859-2"),
        ("take-1", "ascii", "Puny-Code"),
    ],
)
def test_bytes_give_the_text_that_was_written(text, encoding, declared):
    assert decoded(text.encode(encoding), declared) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_outranks_the_declared_charset(encoding):
    assert decoded("\ufeff바다".encode(encoding), "utf-16") == "바다"


def test_no_installed_guesser_is_asked(monkeypatch):
    monkeypatch.setattr("bs4.dammit._chardet_dammit", lambda _: "cp1251")
    assert decoded(b"\x81\xff") == "\x81\xff"
    assert decoded(b"") == ""
