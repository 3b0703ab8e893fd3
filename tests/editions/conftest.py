from tests.release.conftest import release

__all__ = ["release"]
