from tests.cli.conftest import command
from tests.pipeline.conftest import kb_file

__all__ = ["command", "kb_file"]
