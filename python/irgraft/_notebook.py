"""Images for notebooks."""

import shutil
import tempfile
from pathlib import Path

from irgraft._native import Module, run_cli


def draw_cfg(module: Module) -> str | None:
    """Returns the control-flow graphs of `module` as SVG, or `None` if it has none or Graphviz cannot draw them."""
    if not module.definitions or shutil.which("dot") is None:
        return None
    with tempfile.TemporaryDirectory() as directory:
        source, image = Path(directory, "function.ll"), Path(directory, "cfg.svg")
        source.write_text(str(module), encoding="utf-8")
        status = run_cli(["irgraft", "inspect", "cfg", str(source), "-o", str(image)], [])
        return image.read_text(encoding="utf-8") if status == 0 else None
