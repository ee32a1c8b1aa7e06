// Runs the kit away from the page's thread. The first message is the WebAssembly, in base 64.

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

addEventListener("message", async ({ data, ports: [port] }) => {
  try {
    if (compiled) port.postMessage({ reply: await answer(await compiled, data) });
    else compiled = WebAssembly.compile(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
  } catch (error) {
    port.postMessage({ failure: `${error}` });
  }
});

/**
 * Each request gets a fresh instance, since an instance never gives memory back.
 * @param {WebAssembly.Module} module
 * @param {unknown} request
 */
async function answer(module, request) {
  /** @type {unknown} */
  const exported = (await WebAssembly.instantiate(module)).exports;
  const kit = /** @type {import("./protocol.d.ts").Exports} */ (exported);
  // Rust's strings cannot hold half of a surrogate pair.
  const json = JSON.stringify(request, (_, part) => part?.toWellFormed?.() ?? part);
  const bytes = new TextEncoder().encode(json);
  const room = kit.request_buffer(bytes.length) >>> 0;
  new Uint8Array(kit.memory.buffer).set(bytes, room);
  const start = kit.respond() >>> 0;
  const reply = new Uint8Array(kit.memory.buffer, start, kit.reply_len());
  return JSON.parse(new TextDecoder().decode(reply));
}
