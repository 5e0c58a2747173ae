"""`python -m tests.bench [NAME ...]` runs each module here that has a `main`."""

import importlib
import pkgutil
import sys

import tests.bench

names = [module.name for module in pkgutil.iter_modules(tests.bench.__path__)]
for name in sys.argv[1:] or [name for name in names if not name.startswith("_")]:
    if main := getattr(importlib.import_module(f"tests.bench.{name}"), "main", None):
        print(f"\n## {name}", flush=True)
        main()
