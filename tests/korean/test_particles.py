import pytest

from orbis_cli.messages import Message


@pytest.mark.parametrize(
    ("name", "forms", "worded"),
    [
        ("민수", "이/가", "민수가"),
        ("지민", "이/가", "지민이"),
        ("하늘", "으로/로", "하늘로"),
        ("지민", "으로/로", "지민으로"),
        ("Ann", "은/는", "Ann은"),
        ("Bo", "은/는", "Bo는"),
        ("Nicole", "을/를", "Nicole을"),
        ("Jack", "과/와", "Jack과"),
        ("Zoë", "과/와", "Zoë와"),
        ("2,1", "을/를", "2,1을"),
        ("B2", "을/를", "B2를"),
        ("YR", "을/를", "YR을"),
        ("RG", "을/를", "RG를"),
        ("지민", "'이/가", "'지민'이"),
        ("민수 (Ann)", "이/가", "민수 (Ann)가"),
        ("太郎", "이/가", "太郎이(가)"),
        ("太郎", "으로/로", "太郎(으)로"),
        ("{x}", "이/가", "{x}가"),
    ],
)
def test_a_particle_fits_the_word_before_it(name, forms, worded):
    assert str(Message("{name:" + forms + "}", name=name)) == worded
