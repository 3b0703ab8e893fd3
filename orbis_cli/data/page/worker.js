// The site's engine: our Python in Pyodide, beside the page so that the page never freezes.

const ROOT = "/orbis";
const HERE = new URL(".", import.meta.url).href;
const fetchPlainly = fetch.bind(self);

/** Each file is fetched once where the browser has a cache for it, and its bytes are counted. */
async function keepFiles() {
  const name = `orbis ${HERE}`;
  const cache = await self.caches?.open(name).catch(() => undefined);
  const site = `orbis ${new URL("..", HERE).href}engine-`;
  for (const other of cache ? await caches.keys() : []) {
    if (other.startsWith(site) && other !== name) caches.delete(other);
  }
  self.fetch = async (address) => {
    const kept = await cache?.match(address);
    if (kept) return kept;
    const response = await fetchPlainly(address);
    if (!response.ok) throw new Error(`${response.status} for ${address}`);
    const counted = new TransformStream({
      transform(chunk, onward) {
        postMessage({ loaded: chunk.length });
        onward.enqueue(chunk);
      },
    });
    // Some servers do not know this type, without which nothing is compiled as it arrives.
    const type = String(address).endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    const passed = new Response(response.body?.pipeThrough(counted), { headers: { "Content-Type": type } });
    cache?.put(address, passed.clone()).catch(() => {});
    return passed;
  };
}

/** @param {{site: string, language: string}} page */
async function startEngine({ site, language }) {
  await keepFiles();
  const ours = fetch(`${HERE}orbis.zip`).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(`${HERE}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL: HERE, env: { PYDANTIC_DISABLE_PLUGINS: "__all__" } });
  pyodide.unpackArchive(await ours, "zip", { extractDir: "/site" });
  pyodide.FS.mkdir(ROOT);
  pyodide.FS.mount(pyodide.FS.filesystems.IDBFS, {}, ROOT);
  const handle = pyodide.runPython(`
import gc, glob, sys
gc.set_threshold(200_000)
sys.path.insert(0, "/site")
from orbis_cli.web.site_handler import SiteHandler
def start(root, site, language):
    return SiteHandler(root, site, language, glob.glob("/site/editions/*.json"))
start`);
  /** With no storage the games last as long as the page, and go on by their links. @param {boolean} reads */
  const sync = (reads) => new Promise((done) => pyodide.FS.syncfs(reads, done));
  await sync(true);
  const handler = handle(ROOT, site, language);
  await sync(false);
  return { handler, sync };
}

/** @type {ReturnType<typeof startEngine>} */
let engine;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {Ask} request */
async function answerTo(request) {
  const { handler, sync } = await engine;
  if (["choose", "step"].includes(String(request.act))) return handler.handle_safely(JSON.stringify(request));
  // A chat opens each link in a tab of its own, and they share the games.
  const withStorage = async () => {
    await sync(true);
    const answer = handler.handle_safely(JSON.stringify(request));
    await sync(false);
    return answer;
  };
  return navigator.locks ? navigator.locks.request("orbis", withStorage) : withStorage();
}

self.onmessage = ({ data }) => {
  if (data.start) engine = startEngine(data.start);
  else {
    queue = queue
      .then(() => answerTo(data.request))
      .then(
        (answer) => postMessage({ number: data.number, answer }),
        (error) => postMessage({ failure: String(error) }),
      );
  }
};
// Pyodide reports some failures to load only so.
self.onunhandledrejection = (event) => postMessage({ failure: String(event.reason) });

export {};
