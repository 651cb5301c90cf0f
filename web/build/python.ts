/** Runs `bytecode.py` under Pyodide, since only that Python can compile for itself. */

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

export async function compiledPython(): Promise<[string, Uint8Array][]> {
  const python = await loadPyodide();
  python.mountNodeFS("/wheels", resolve("gathered/wheels"));
  python.runPython(readFileSync("build/bytecode.py", "utf8"));
  return ["python_stdlib.zip", "bytecode.zip"].map((name) => [
    name,
    python.FS.readFile(`/tmp/${name}`),
  ]);
}
