/** Starts Pyodide with the project's wheel in it. */

import type { PyodideAPI } from "pyodide";

const WHEELS = import.meta.glob<string>("../../gathered/wheels/*.whl", {
  query: "?url",
  import: "default",
  eager: true,
});

export async function startPython(site: URL): Promise<PyodideAPI> {
  const folder = new URL("assets/python/", site).href;
  const archives = [...Object.values(WHEELS), `${folder}bytecode.zip`].map(async (url) =>
    (await fetch(url)).arrayBuffer(),
  );
  const pyodide: typeof import("pyodide") = await import(/* @vite-ignore */ `${folder}pyodide.mjs`);
  const python = await pyodide.loadPyodide({ indexURL: folder });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) python.unpackArchive(await archive, "zip", { extractDir });
  return python;
}
