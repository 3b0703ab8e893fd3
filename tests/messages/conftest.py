from tests.support.pseudo_language import pseudo_language

__all__ = ["pseudo_language"]
