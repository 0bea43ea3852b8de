from tests.support.cores import core

__all__ = ["core"]
