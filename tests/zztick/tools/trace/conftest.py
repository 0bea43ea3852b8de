from tests.cores import core

__all__ = ["core"]
