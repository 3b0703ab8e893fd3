// Runs pack.py in Pyodide, since only that Python can compile for itself.

import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide/pyodide.mjs";

const pyodide = await loadPyodide({ env: { PYDANTIC_DISABLE_PLUGINS: "__all__" } });
pyodide.mountNodeFS("/build", process.cwd());
pyodide.runPython(readFileSync("pack.py", "utf8"));
